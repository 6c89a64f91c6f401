// How a layer adds an operator's kernel to the executor.
#include "opdev/op_executor.h"
#include "opdev/platform.h"

using namespace std;

namespace ascemu {
// library/opdev/make_op_executor.py has the same order.
enum class Group { INPUTS, OUTPUTS, ATTRIBUTES, SHAPE_REPORT, MODES };
struct ShapeReport { const aclTensor* words; uint64_t output; };

template <class T> T passed(const T& value) { return value; }
inline const char* passed(const char* text) { return text; }
inline const char* passed(const std::string& text) { return text.c_str(); }
inline const char* passed(const std::string* text) { return text ? text->c_str() : nullptr; }
inline const char* passed(std::string* text) { return text ? text->c_str() : nullptr; }

template <class... Values> const void* grouped(Group group, Values... values);
template <class... Values> const void* group_of(Group group, const Values&... values) { return grouped(group, passed(values)...); }
inline const void* shape_report(ShapeReport report) { return grouped(Group::SHAPE_REPORT, report.output); }

template <class... Groups> aclnnStatus infer_shapes(const char* name, Groups... groups);
template <class... Groups> aclnnStatus add_kernel(aclOpExecutor* executor, const char* name, Groups... groups);
aclnnStatus refuse_kernel(const char* name, const char* unit);
}

#define CREATE_EXECUTOR() UniqueExecutor(__func__)
#define OP_INPUT(...) ::ascemu::group_of(::ascemu::Group::INPUTS, ##__VA_ARGS__)
#define OP_OUTPUT(...) ::ascemu::group_of(::ascemu::Group::OUTPUTS, ##__VA_ARGS__)
#define OP_ATTR(...) ::ascemu::group_of(::ascemu::Group::ATTRIBUTES, ##__VA_ARGS__)
#define OP_OUTSHAPE(...) ::ascemu::shape_report(__VA_ARGS__)
#define OP_OPTION(...) ::ascemu::group_of(::ascemu::Group::MODES, ##__VA_ARGS__)
#define OP_MODE(...) OP_OPTION(__VA_ARGS__)
#define OP_EMPTY_ARG OP_OPTION()
#define INFER_SHAPE(name, ...) ::ascemu::infer_shapes(name##OpTypeName, __VA_ARGS__)
#define ADD_TO_LAUNCHER_LIST_AICORE(name, ...) ::ascemu::add_kernel(executor, name##OpTypeName, __VA_ARGS__)
#define ADD_TO_LAUNCHER_LIST_DSA(name, ...) ::ascemu::refuse_kernel(#name, "the random number unit (DSA)")
