#include "aclnn_bounded_add.h"
#include "aclnn_kernels/cast.h"
#include "aclnn_kernels/common/op_error_check.h"
#include "aclnn_kernels/contiguous.h"
#include "math/clamp/op_api/clamp.h"
#include "opdev/aicpu/aicpu_task.h"
#include "opdev/make_op_executor.h"

using namespace op;

namespace l0op {
OP_TYPE_REGISTER(ScaledAdd);

static const aclTensor* ScaledAdd(const aclTensor* x, const aclTensor* y, float alpha, aclOpExecutor* executor)
{
    L0_DFX(ScaledAdd, x, y, alpha);
    aclTensor* z = executor->AllocTensor(x->GetViewShape(), x->GetDataType());
    if (x->GetDataType() == DataType::DT_DOUBLE) {
        static internal::AicpuTaskSpace space("ScaledAdd");
        ADD_TO_LAUNCHER_LIST_AICPU(ScaledAdd, OP_ATTR_NAMES({"alpha"}), OP_INPUT(x, y), OP_OUTPUT(z), OP_ATTR(alpha));
        return z;
    }
    const aclnnStatus status = ADD_TO_LAUNCHER_LIST_AICORE(ScaledAdd, OP_INPUT(x, y), OP_OUTPUT(z), OP_ATTR(alpha));
    return status == ACLNN_SUCCESS ? z : nullptr;
}
}

static const std::initializer_list<DataType> ALLOWED = {DataType::DT_FLOAT, DataType::DT_DOUBLE};

aclnnStatus aclnnBoundedAddGetWorkspaceSize(const aclTensor* self, const aclTensor* other, const aclScalar* alpha, float bound,
                                            aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor)
{
    L2_DFX_PHASE_1(aclnnBoundedAdd, DFX_IN(self, other, alpha, bound), DFX_OUT(out));
    OP_CHECK_NULL(self, return ACLNN_ERR_PARAM_NULLPTR);
    OP_CHECK_DTYPE_NOT_SUPPORT(self, ALLOWED, return ACLNN_ERR_PARAM_INVALID);
    OP_CHECK_SHAPE_NOT_EQUAL(self, other, return ACLNN_ERR_PARAM_INVALID);
    auto steps = CREATE_EXECUTOR();
    const DataType common = PromoteType(self->GetDataType(), other->GetDataType());
    const aclTensor* x = l0op::Cast(l0op::Contiguous(self, steps.get()), common, steps.get());
    const aclTensor* y = l0op::Cast(l0op::Contiguous(other, steps.get()), common, steps.get());
    const aclTensor* sum = l0op::ScaledAdd(x, y, alpha->ToFloat(), steps.get());
    CHECK_RET(sum != nullptr, ACLNN_ERR_INNER_NULLPTR);
    const aclTensor* result = l0op::Clamp(sum, -bound, bound, steps.get());
    CHECK_RET(result != nullptr, ACLNN_ERR_INNER_NULLPTR);
    CHECK_RET(l0op::ViewCopy(l0op::Cast(result, out->GetDataType(), steps.get()), out, steps.get()), ACLNN_ERR_INNER_NULLPTR);
    *workspaceSize = steps->GetWorkspaceSize();
    steps.ReleaseTo(executor);
    return ACLNN_SUCCESS;
}

aclnnStatus aclnnBoundedAdd(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream)
{
    L2_DFX_PHASE_2(aclnnBoundedAdd);
    return CommonOpExecutorRun(workspace, workspaceSize, executor, stream);
}
