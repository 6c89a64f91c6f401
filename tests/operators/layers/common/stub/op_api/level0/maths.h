// As a repository declares the operations that it takes from the toolkit.
#include "opdev/op_executor.h"

namespace l0op {
const aclTensor* SqueezeNd(const aclTensor* x, int64_t dim, aclOpExecutor* executor);
const aclTensor* UnsqueezeNd(const aclTensor* x, const aclIntArray* dim, aclOpExecutor* executor);
const aclTensor* BroadcastTo(const aclTensor* x, const aclIntArray* shape, aclOpExecutor* executor);
const aclTensor* Fill(const aclTensor* dims, const aclTensor* value, const aclIntArray* shape, aclOpExecutor* executor);
const aclTensor* OnesLike(const aclTensor* x, aclOpExecutor* executor);
const aclTensor* ConcatD(const aclTensorList* inputs, int64_t dim, aclOpExecutor* executor);
const aclTensor* Sub(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor);
const aclTensor* Axpy(const aclTensor* x, const aclTensor* y, float alpha, aclOpExecutor* executor);
const aclTensor* AxpyInplace(const aclTensor* x, const aclTensor* y, float alpha, aclOpExecutor* executor);
const aclTensor* ReduceSumOp(const aclTensor* x, const aclIntArray* axes, bool keepDims, aclOpExecutor* executor);
const std::tuple<aclTensor*, aclTensor*> Sort(const aclTensor* x, int64_t dim, bool descending, bool stable, op::DataType indicesType,
                                              aclOpExecutor* executor);
const aclTensor* Cholesky(const aclTensor* x, aclOpExecutor* executor);
}
