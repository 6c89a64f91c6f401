// The logging and checking macros of the vendor's operator repositories. The device's log goes to files, not to the
// program's output. Here errors are kept, to explain a tiling function's failure, and other levels are only compiled.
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
