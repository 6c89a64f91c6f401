// The logging and checking macros of the vendor's operator repositories. The device's log goes to files, not to the
// program's output. Here errors are kept, to explain a tiling function's failure, and other levels are only compiled.
#include "basic/likely.h"
#include "operator/definition.h"

namespace ascemu {
void log_error(const char* format, ...);
inline void log_error(const std::string& text) { log_error("%s", text.c_str()); }
template <class... Values> void log_nothing(const Values&...) {}
inline const char* c_text(const char* text) { return text; }
inline const char* c_text(const std::string& text) { return text.c_str(); }
}

#define OP_LOGE(who, ...) do { if (false) ::ascemu::log_nothing(who); ::ascemu::log_error(__VA_ARGS__); } while (0)
#define OP_LOGD(...) do { if (false) ::ascemu::log_nothing(__VA_ARGS__); } while (0)
#define OP_LOGI(...) OP_LOGD(__VA_ARGS__)
#define OP_LOGW(...) OP_LOGD(__VA_ARGS__)
#define OP_EVENT(...) OP_LOGD(__VA_ARGS__)
#define OP_LOGE_WITHOUT_REPORT(...) OP_LOGE(__VA_ARGS__)
#define OP_CHECK_IF(condition, log, action) do { if (condition) { log; action; } } while (0)
#define OP_CHECK_NULL_WITH_CONTEXT(context, pointer) \
    OP_CHECK_IF((pointer) == nullptr, OP_LOGE(context, "%s is null", #pointer), return ::ge::GRAPH_FAILED)
#define OP_LOGE_FOR_INVALID_DTYPE(who, name, found, wanted) \
    OP_LOGE(who, "%s has the type %s, not %s", ::ascemu::c_text(name), ::ascemu::c_text(found), ::ascemu::c_text(wanted))
#define OP_LOGE_WITH_INVALID_INPUT_DTYPE(...) OP_LOGE_FOR_INVALID_DTYPE(__VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPES_WITH_REASON(who, names, found, why) \
    OP_LOGE(who, "%s have the types %s: %s", ::ascemu::c_text(names), ::ascemu::c_text(found), ::ascemu::c_text(why))
#define OP_LOGE_FOR_INVALID_FORMAT(who, name, found, wanted) __ASCEMU_INVALID(who, "format", name, found, wanted)
#define OP_LOGE_FOR_INVALID_LISTSIZE(who, name, found, wanted) __ASCEMU_INVALID(who, "length", name, found, wanted)
#define OP_LOGE_FOR_INVALID_SHAPE(who, name, found, wanted) __ASCEMU_INVALID(who, "shape", name, found, wanted)
#define OP_LOGE_FOR_INVALID_SHAPEDIM(who, name, found, wanted) __ASCEMU_INVALID(who, "rank", name, found, wanted)
#define OP_LOGE_FOR_INVALID_SHAPESIZE(who, name, found, wanted) __ASCEMU_INVALID(who, "size", name, found, wanted)
#define OP_LOGE_FOR_INVALID_VALUE(who, name, found, wanted) __ASCEMU_INVALID(who, "value", name, found, wanted)
#define OP_LOGE_FOR_INVALID_DTYPE_WITH_REASON(who, name, found, why) __ASCEMU_INVALID(who, "type", name, found, why)
#define OP_LOGE_FOR_INVALID_FORMAT_WITH_REASON(...) OP_LOGE_FOR_INVALID_FORMAT(__VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE_WITH_REASON(...) OP_LOGE_FOR_INVALID_SHAPE(__VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPES_WITH_REASON(...) OP_LOGE_FOR_INVALID_SHAPE(__VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM_WITH_REASON(...) OP_LOGE_FOR_INVALID_SHAPEDIM(__VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIMS_WITH_REASON(...) OP_LOGE_FOR_INVALID_SHAPEDIM(__VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE_WITH_REASON(...) OP_LOGE_FOR_INVALID_SHAPESIZE(__VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZES_WITH_REASON(...) OP_LOGE_FOR_INVALID_SHAPESIZE(__VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE_WITH_REASON(...) OP_LOGE_FOR_INVALID_VALUE(__VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUES_WITH_REASON(...) OP_LOGE_FOR_INVALID_VALUE(__VA_ARGS__)
#define __ASCEMU_INVALID(who, what, name, found, rule) \
    OP_LOGE(who, "%s has the invalid " what " %s (%s)", ::ascemu::c_text(name), ::ascemu::c_text(found), ::ascemu::c_text(rule))
#define REPORT_INNER_ERROR(code, ...) OP_LOGE(code, __VA_ARGS__)
#define REPORT_CALL_ERROR(code, ...) OP_LOGE(code, __VA_ARGS__)

namespace Ops::Base {
inline std::string ToString(ge::DataType type) { return ge::TypeUtils::DataTypeToSerialString(type); }
inline std::string ToString(ge::Format format) { return ge::TypeUtils::FormatToSerialString(format); }
inline std::string ToString(const gert::Shape& shape)
{
    std::string text = "[";
    for (size_t i = 0; i < shape.GetDimNum(); ++i) text += (i ? ", " : "") + std::to_string(shape[i]);
    return text + "]";
}
}
