// The checks of a layer's arguments. Each macro logs what is wrong, and then does `action`.
#include "opdev/common_types.h"
#include "opdev/op_log.h"

inline bool IsNullptr(const void* argument, const char* name)
{
    if (!argument) ::ascemu::log_error("%s is null", name);
    return !argument;
}

#define __ASCEMU_REFUSE(condition, action, ...) do { if (condition) { ::ascemu::log_error(__VA_ARGS__); action; } } while (0)
#define __ASCEMU_SHOWN(value) ::op::ToString(value).GetString()
#define __ASCEMU_SHAPES(condition, tensor, shape, rule, action) \
    __ASCEMU_REFUSE(condition, action, "%s has the shape %s, which " rule " %s", #tensor, \
                    __ASCEMU_SHOWN((tensor)->GetViewShape()), __ASCEMU_SHOWN(shape))
#define __ASCEMU_RANK(tensor, wrong, rank, rule, action) \
    __ASCEMU_REFUSE((tensor)->GetViewShape().GetDimNum() wrong (size_t)(rank), action, "%s must have " rule "%zu dimensions", #tensor, (size_t)(rank))

#define OP_CHECK_NULL(argument, action) if (IsNullptr(argument, #argument)) { action; }
#define OP_CHECK_COMM_INPUT(size, executor) \
    __ASCEMU_REFUSE(size == nullptr || executor == nullptr, return ACLNN_ERR_PARAM_NULLPTR, "workspaceSize or executor is null")
#define OP_CHECK_DTYPE_NOT_SUPPORT(tensor, allowed, action) \
    __ASCEMU_REFUSE(!CheckType((tensor)->GetDataType(), allowed), action, "%s is %s, which is not among %s", #tensor, \
                    __ASCEMU_SHOWN((tensor)->GetDataType()), __ASCEMU_SHOWN(allowed))
#define OP_CHECK_DTYPE_NOT_MATCH(tensor, type, action) \
    __ASCEMU_REFUSE((tensor)->GetDataType() != type, action, "%s is %s, not %s", #tensor, __ASCEMU_SHOWN((tensor)->GetDataType()), \
                    __ASCEMU_SHOWN(type))
#define OP_CHECK_DTYPE_NOT_SAME(tensor, other, action) OP_CHECK_DTYPE_NOT_MATCH(tensor, (other)->GetDataType(), action)
#define OP_CHECK_RESULT_DTYPE_CAST_FAILED(type, wanted, action) \
    __ASCEMU_REFUSE(!::op::CanCast(type, wanted), action, "%s cannot be cast to %s", __ASCEMU_SHOWN(type), __ASCEMU_SHOWN(wanted))
#define OP_CHECK_SHAPE_NOT_EQUAL_WITH_EXPECTED_SIZE(tensor, shape, action) \
    __ASCEMU_SHAPES((tensor)->GetViewShape() != shape, tensor, shape, "is not", action)
#define OP_CHECK_SHAPE_NOT_EQUAL(tensor, other, action) OP_CHECK_SHAPE_NOT_EQUAL_WITH_EXPECTED_SIZE(tensor, (other)->GetViewShape(), action)
#define OP_CHECK_BROADCAST_WITH_SHAPE(tensor, shape, action) \
    __ASCEMU_SHAPES(!::op::CheckBroadcastShape((tensor)->GetViewShape(), shape), tensor, shape, "does not broadcast with", action)
#define OP_CHECK_BROADCAST(tensor, other, action) OP_CHECK_BROADCAST_WITH_SHAPE(tensor, (other)->GetViewShape(), action)
#define OP_CHECK_BROADCAST_AND_INFER_SHAPE(tensor, other, result, action) \
    __ASCEMU_SHAPES(!::op::BroadcastInferShape((tensor)->GetViewShape(), (other)->GetViewShape(), result), tensor, \
                    (other)->GetViewShape(), "does not broadcast with", action)
#define OP_CHECK_WRONG_DIMENSION(tensor, rank, action) __ASCEMU_RANK(tensor, !=, rank, "", action)
#define OP_CHECK_MAX_DIM(tensor, rank, action) __ASCEMU_RANK(tensor, >, rank, "at most ", action)
#define OP_CHECK_MIN_DIM(tensor, rank, action) __ASCEMU_RANK(tensor, <, rank, "at least ", action)
#define OP_CHECK_TENSORLIST_SIZE_EQUAL(list, other, action) \
    __ASCEMU_REFUSE((list)->Size() != (other)->Size(), action, "%s and %s differ in length", #list, #other)
#define OP_CHECK_ADD_TO_LAUNCHER_LIST_AICORE(...) __ASCEMU_REFUSE(__VA_ARGS__)
#define OP_CHECK_INFERSHAPE(...) __ASCEMU_REFUSE(__VA_ARGS__)
