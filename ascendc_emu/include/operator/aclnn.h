// The arguments of a generated aclnnXxx function. launch/operator/aclnn.py writes each operator's own header.
#include "acl/acl.h"

typedef int32_t aclnnStatus;
constexpr aclnnStatus OK = 0;
#define ACLNN_SUCCESS 0
#define ACLNN_ERR_PARAM_NULLPTR 161001
#define ACLNN_ERR_PARAM_INVALID 161002

class [[native]] aclTensor {};
class [[native]] aclScalar {};
class [[native]] aclIntArray {};
class [[native]] aclFloatArray {};
class [[native]] aclBoolArray {};
class [[native]] aclTensorList {};
class [[native]] aclScalarList {};
class [[native]] aclOpExecutor {};

aclTensor* aclCreateTensor(const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType, const int64_t* stride,
                           int64_t offset, aclFormat format, const int64_t* storageDims, uint64_t storageDimsNum, void* tensorData);
aclScalar* aclCreateScalar(void* value, aclDataType dataType);
aclIntArray* aclCreateIntArray(const int64_t* value, uint64_t size);
aclFloatArray* aclCreateFloatArray(const float* value, uint64_t size);
aclBoolArray* aclCreateBoolArray(const bool* value, uint64_t size);
aclTensorList* aclCreateTensorList(const aclTensor* const* value, uint64_t size);
aclScalarList* aclCreateScalarList(const aclScalar* const* value, uint64_t size);

// None of them owns device memory.
inline aclnnStatus aclDestroyTensor(const aclTensor*) { return OK; }
inline aclnnStatus aclDestroyScalar(const aclScalar*) { return OK; }
inline aclnnStatus aclDestroyIntArray(const aclIntArray*) { return OK; }
inline aclnnStatus aclDestroyFloatArray(const aclFloatArray*) { return OK; }
inline aclnnStatus aclDestroyBoolArray(const aclBoolArray*) { return OK; }
inline aclnnStatus aclDestroyTensorList(const aclTensorList*) { return OK; }
inline aclnnStatus aclDestroyScalarList(const aclScalarList*) { return OK; }
inline aclnnStatus aclnnInit(const char*) { return OK; }
inline aclnnStatus aclnnFinalize() { return OK; }

namespace ascemu {
template <class... Arguments>
aclnnStatus prepare_operator(const char* name, uint64_t* workspaceSize, aclOpExecutor** executor, Arguments... arguments);
aclnnStatus launch_operator(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);
}
