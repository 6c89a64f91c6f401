// The toolkit's Sort gives a tuple, which only C++ can make. library/opdev/l0_math.py computes its two parts.
#include "opdev/make_op_executor.h"

namespace l0op {
aclTensor* SortValues(const aclTensor* self, int64_t dim, bool descending, aclOpExecutor* executor);
aclTensor* SortIndices(const aclTensor* self, int64_t dim, bool descending, op::DataType type, aclOpExecutor* executor);

const std::tuple<aclTensor*, aclTensor*> Sort(const aclTensor* self, int64_t dim, bool descending, bool, op::DataType indicesType,
                                              aclOpExecutor* executor)
{
    if (op::GetCurrentPlatformInfo().GetCurNpuArch() != NpuArch::DAV_3510) indicesType = op::DataType::DT_INT32;
    return {SortValues(self, dim, descending, executor), SortIndices(self, dim, descending, indicesType, executor)};
}
}
