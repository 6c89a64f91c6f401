#include "clamp.h"
#include "opdev/make_op_executor.h"

namespace l0op {
OP_TYPE_REGISTER(Clamp);

const aclTensor* Clamp(const aclTensor* x, float low, float high, aclOpExecutor* executor)
{
    L0_DFX(Clamp, x, low, high);
    aclTensor* y = executor->AllocTensor(x->GetDataType(), op::Format::FORMAT_ND, op::Format::FORMAT_ND);
    CHECK_RET(INFER_SHAPE(Clamp, OP_INPUT(x), OP_OUTPUT(y), OP_ATTR(low, high)) == ACLNN_SUCCESS, nullptr);
    CHECK_RET(ADD_TO_LAUNCHER_LIST_AICORE(Clamp, OP_INPUT(x), OP_OUTPUT(y), OP_ATTR(low, high)) == ACLNN_SUCCESS, nullptr);
    return y;
}
}
