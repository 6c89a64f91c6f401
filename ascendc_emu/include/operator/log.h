// The logging and checking macros that the toolkit gives to operators.
#include <cmath>
#include <sstream>
#include <unistd.h>

#include "basic/likely.h"
#include "operator/definition.h"
#include "operator/device_log.h"

namespace ascemu {
inline std::string logged(const char* text) { return text ? text : "null"; }
inline std::string logged(const std::string& text) { return text; }
template <class T, class = decltype(T() * 1)> std::string logged(T number) { return std::to_string(number * 1); }
}

#define OPBASE_API
#define OP_LOGE(who, ...) do { __ASCEMU_UNUSED(who); ::ascemu::log_error(__VA_ARGS__); } while (0)
#define OP_LOGD(...) do { __ASCEMU_UNUSED(__VA_ARGS__); } while (0)
#define OP_LOGI(...) OP_LOGD(__VA_ARGS__)
#define OP_LOGW(...) OP_LOGD(__VA_ARGS__)
#define OP_EVENT(...) OP_LOGD(__VA_ARGS__)
#define OP_LOGE_WITHOUT_REPORT(...) OP_LOGE(__VA_ARGS__)
#define OP_LOGE_LIBOPAPI_REPORT(...) OP_LOGE(__VA_ARGS__)
#define D_OP_LOGD(...) OP_LOGD(__VA_ARGS__)
#define D_OP_LOGI(...) OP_LOGD(__VA_ARGS__)
#define D_OP_LOGW(...) OP_LOGD(__VA_ARGS__)
#define D_OP_LOGE(...) OP_LOGE(__VA_ARGS__)
#define OpLogSub(module, level, who, ...) Dlog(module, level, __VA_ARGS__)
#define OpLogErrSub(...) OpLogSub(__VA_ARGS__)

#define OP_CHECK_IF(condition, log, action) do { if (condition) { log; action; } } while (0)
#define OP_CHECK_NULL_WITH_CONTEXT(context, pointer) \
    OP_CHECK_IF((pointer) == nullptr, OP_LOGE(context, "%s is null", #pointer), return ::ge::GRAPH_FAILED)

#define __ASCEMU_TEXT(value) ::ascemu::logged(value).c_str()
#define __ASCEMU_INVALID(what, who, name, found, rule) \
    OP_LOGE(who, "%s has the invalid " what " %s (%s)", __ASCEMU_TEXT(name), __ASCEMU_TEXT(found), __ASCEMU_TEXT(rule))
#define OP_LOGE_FOR_INVALID_DTYPE(...) __ASCEMU_INVALID("type", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPES_WITH_REASON(...) __ASCEMU_INVALID("type", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE_WITH_REASON(...) __ASCEMU_INVALID("type", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT(...) __ASCEMU_INVALID("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMATS_WITH_REASON(...) __ASCEMU_INVALID("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT_WITH_REASON(...) __ASCEMU_INVALID("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE(...) __ASCEMU_INVALID("length", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE(...) __ASCEMU_INVALID("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM(...) __ASCEMU_INVALID("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIMS_WITH_REASON(...) __ASCEMU_INVALID("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM_WITH_REASON(...) __ASCEMU_INVALID("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE(...) __ASCEMU_INVALID("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZES_WITH_REASON(...) __ASCEMU_INVALID("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE_WITH_REASON(...) __ASCEMU_INVALID("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPES_WITH_REASON(...) __ASCEMU_INVALID("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE_WITH_REASON(...) __ASCEMU_INVALID("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_ARGUMENT_WITH_REASON(who, name, reason) OP_LOGE(who, "%s is invalid (%s)", __ASCEMU_TEXT(name), __ASCEMU_TEXT(reason))
#define OP_LOGE_FOR_INVALID_GRAPH_NODE(who, reason) OP_LOGE(who, "the node is invalid (%s)", __ASCEMU_TEXT(reason))
#define OP_LOGE_FOR_INVALID_LISTSIZE_WITH_REASON(...) __ASCEMU_INVALID("length", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_STRIDE(...) __ASCEMU_INVALID("stride", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUM(...) __ASCEMU_INVALID("number of tensors", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUMS_WITH_REASON(...) __ASCEMU_INVALID("number of tensors", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE(...) __ASCEMU_INVALID("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUES_WITH_REASON(...) __ASCEMU_INVALID("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE_WITH_REASON(...) __ASCEMU_INVALID("value", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR(...) __ASCEMU_INVALID("value", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR_SIZE(...) __ASCEMU_INVALID("length", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_DTYPE(...) __ASCEMU_INVALID("type", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_FORMAT(...) __ASCEMU_INVALID("format", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPE(...) __ASCEMU_INVALID("shape", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPESIZE(...) __ASCEMU_INVALID("size", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT(who, name) OP_LOGE(who, "%s is invalid", __ASCEMU_TEXT(name))
#define OP_LOGE_FOR_FILE_PATH(who, path, why) OP_LOGE(who, "%s: %s", __ASCEMU_TEXT(path), __ASCEMU_TEXT(why))
#define OP_LOGE_FOR_FILE_OPEN(...) OP_LOGE_FOR_FILE_PATH(__VA_ARGS__)
#define OP_LOGE_FOR_FILE_PARSE(...) OP_LOGE_FOR_FILE_PATH(__VA_ARGS__)
#define OP_LOGE_FOR_INVALID_CONFIG(who, file, ...) __ASCEMU_INVALID("setting", who, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_CONFIG_WITH_REASON(...) OP_LOGE_FOR_INVALID_CONFIG(__VA_ARGS__)
#define OP_LOGE_FOR_INVALID_CONFIGS_WITH_REASON(...) OP_LOGE_FOR_INVALID_CONFIG(__VA_ARGS__)

namespace Ops::Base {
enum ViewErrorCode {
    INVALID_INFER_SHAPE = 14001, INVALID_INPUT_SHAPE = 35000, INVALID_ATTR_VALUE, INVALID_ATTR_SIZE, OTHER_ERROR,
    AICPU_INFER_SHAPE_ERROR = 39999, INVALID_CONV_ATTR_VALUE = 50029, INVALID_CONV_SET_ATTR = 50057, INVALID_CONV_SHAPE,
    CUBE_INNER_ERROR_PLUGIN = 59999, CUBE_INNER_ERROR = 69999, INVALID_MISS_INPUT = 70001, INVALID_INPUT_FORMAT,
    INVALID_INPUT_DTYPE, INVALID_INPUT_TYPE, INVALID_GET_ATTR, INVALID_SET_ATTR, INVALID_OPS_ATTR_VALUE, FAILED_UPDATE_OP,
    INVALID_SHAPE, INVALID_SHAPE_SIZE, INVALID_SHAPE_DIM, INVALID_BROADCAST_SHAPE, INVALID_TWO_INPUT_DTYPE,
    INVALID_AIPP_ERROR, INVALID_ONE_INPUT_SHAPE, INVALID_TWO_INPUT_SHAPE, INVALID_ONE_OUTPUT_SHAPE,
    FAILED_GET_COMPILIE_PARAMS, VECTOR_INNER_ERROR = 89999
};

inline uint64_t GetTid() { return 1; }
inline const char* GetSafeStr(const char* text) { return text; }
inline const char* GetSafeStr(const std::string& text) { return text.c_str(); }
inline const char* GetOpInfo(const char* name) { return name ? name : "nil"; }
inline const std::string& GetOpInfo(const std::string& name) { return name; }
inline std::string GetOpInfo(const gert::ExtendedKernelContext* context)
{
    return context ? std::string(context->GetNodeType()) + ":" + context->GetNodeName() : "nil:nil";
}

inline std::string ToString(ge::DataType type) { return ge::TypeUtils::DataTypeToSerialString(type); }
inline std::string ToString(ge::Format format) { return ge::TypeUtils::FormatToSerialString(format); }
inline std::string ToString(const gert::Shape& shape)
{
    std::string text = "[";
    for (size_t i = 0; i < shape.GetDimNum(); ++i) text += (i ? ", " : "") + std::to_string(shape[i]);
    return text + "]";
}
inline std::string ToString(const std::vector<const gert::Shape*>& shapes)
{
    std::string text = "[";
    for (size_t i = 0; i < shapes.size(); ++i) text += (i ? ", " : "") + ToString(*shapes[i]);
    return text + "]";
}
}
