// out = min(max(self + alpha * other, -bound), bound)
#pragma once
#include "aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {
ACLNN_API aclnnStatus aclnnBoundedAddGetWorkspaceSize(const aclTensor* self, const aclTensor* other, const aclScalar* alpha, float bound,
                                                      aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnBoundedAdd(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);
}
