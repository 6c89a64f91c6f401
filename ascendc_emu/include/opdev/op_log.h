// A layer's checks. Its OP_LOGE has an error code where a tiling function's has a name, so the same macro serves both.
#include "opdev/op_errno.h"
#include "operator/log.h"

#define OP_CHECK(condition, log, action) do { if (!(condition)) { log; action; } } while (false)
#define OP_CHECK_NO_RETURN(condition, log) OP_CHECK(condition, log, )
#define OP_CHECK_NOTNULL(value) OP_CHECK((value) != nullptr, ::ascemu::log_error("%s is null", #value), return ACLNN_ERR_INNER_NULLPTR)
#define CHECK_RET(condition, result) OP_CHECK(condition, ::ascemu::log_error("%s does not hold", #condition), return result)
#define CHECK_COND(condition, result, ...) OP_CHECK(condition, OP_LOGE(result, __VA_ARGS__), return result)
#define CHECK_RET_CODE(call, ...) \
    do { const aclnnStatus __status = call; CHECK_COND(__status == ACLNN_SUCCESS, __status, __VA_ARGS__); } while (false)
