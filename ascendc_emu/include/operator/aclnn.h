// What a program passes to an aclnn function. Only a hand-written layer sees inside the classes, through opdev/.
// operators/aclnn.py writes the header of each generated function.
#include "acl/acl.h"

typedef int32_t aclnnStatus;
constexpr aclnnStatus OK = 0;
#define ACLNN_META
#define ACLNN_SUCCESS 0
#define ACLNN_ERR_PARAM_NULLPTR 161001
#define ACLNN_ERR_PARAM_INVALID 161002

class aclTensor;
class aclScalar;
class aclIntArray;
class aclFloatArray;
class aclBoolArray;
class aclTensorList;
class aclScalarList;
class aclOpExecutor;

aclTensor* aclCreateTensor(const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType, const int64_t* stride,
                           int64_t offset, aclFormat format, const int64_t* storageDims, uint64_t storageDimsNum, void* tensorData);
aclnnStatus aclInitTensor(aclTensor* tensor, const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType, const int64_t* stride,
                          int64_t offset, aclFormat format, const int64_t* storageDims, uint64_t storageDimsNum, void* tensorDataAddr);
aclScalar* aclCreateScalar(void* value, aclDataType dataType);
aclIntArray* aclCreateIntArray(const int64_t* value, uint64_t size);
aclFloatArray* aclCreateFloatArray(const float* value, uint64_t size);
aclBoolArray* aclCreateBoolArray(const bool* value, uint64_t size);
aclTensorList* aclCreateTensorList(const aclTensor* const* value, uint64_t size);
aclScalarList* aclCreateScalarList(const aclScalar* const* value, uint64_t size);

// The caller frees an array that it gets, with delete[].
aclnnStatus aclGetViewShape(const aclTensor* tensor, int64_t** result, uint64_t* count);
aclnnStatus aclGetStorageShape(const aclTensor* tensor, int64_t** result, uint64_t* count);
aclnnStatus aclGetViewStrides(const aclTensor* tensor, int64_t** result, uint64_t* count);
aclnnStatus aclGetViewOffset(const aclTensor* tensor, int64_t* result);
aclnnStatus aclGetFormat(const aclTensor* tensor, aclFormat* result);
aclnnStatus aclGetDataType(const aclTensor* tensor, aclDataType* result);
aclnnStatus aclGetRawTensorAddr(const aclTensor* tensor, void** result);
aclnnStatus aclGetIntArraySize(const aclIntArray* array, uint64_t* result);
aclnnStatus aclGetFloatArraySize(const aclFloatArray* array, uint64_t* result);
aclnnStatus aclGetBoolArraySize(const aclBoolArray* array, uint64_t* result);
aclnnStatus aclGetTensorListSize(const aclTensorList* tensorList, uint64_t* result);
aclnnStatus aclGetScalarListSize(const aclScalarList* scalarList, uint64_t* result);

aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor* executor);
aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor* executor);
aclnnStatus aclSetRawTensorAddr(aclTensor* tensor, void* addr);
// An executor reads a tensor's address when it runs, so the position among its arguments is not needed.
inline aclnnStatus aclSetTensorAddr(aclOpExecutor*, size_t, aclTensor* tensor, void* addr) { return aclSetRawTensorAddr(tensor, addr); }
inline aclnnStatus aclSetInputTensorAddr(aclOpExecutor*, size_t, aclTensor* tensor, void* addr) { return aclSetRawTensorAddr(tensor, addr); }
inline aclnnStatus aclSetOutputTensorAddr(aclOpExecutor*, size_t, aclTensor* tensor, void* addr) { return aclSetRawTensorAddr(tensor, addr); }
aclnnStatus aclSetDynamicTensorAddr(aclOpExecutor* executor, size_t irIndex, size_t relativeIndex, aclTensorList* tensors, void* addr);
aclnnStatus aclSetDynamicInputTensorAddr(aclOpExecutor* executor, size_t irIndex, size_t relativeIndex, aclTensorList* tensors, void* addr);
aclnnStatus aclSetDynamicOutputTensorAddr(aclOpExecutor* executor, size_t irIndex, size_t relativeIndex, aclTensorList* tensors, void* addr);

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
aclnnStatus run_executor(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);
}
