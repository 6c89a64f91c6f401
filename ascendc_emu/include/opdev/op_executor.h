// The executor: the first phase of an aclnn call fills it with steps, and the second runs them.
#include "opdev/common_types.h"
#include "opdev/op_dfx.h"

class [[native]] aclOpExecutor {
public:
    // These lie in the workspace.
    aclTensor* AllocTensor(const op::Shape& storageShape, const op::Shape& originShape, op::DataType dataType, op::Format storageFormat,
                           op::Format originFormat);
    aclTensor* AllocTensor(const op::Shape& shape, op::DataType dataType, op::Format format = ge::FORMAT_ND)
    {
        return AllocTensor(shape, shape, dataType, format, format);
    }
    aclTensor* AllocTensor(op::DataType dataType, op::Format storageFormat, op::Format originFormat)
    {
        return AllocTensor(op::Shape(), op::Shape(), dataType, storageFormat, originFormat);
    }
    // These lie on the host, and a kernel gets a copy.
    aclTensor* AllocHostTensor(const op::Shape& storageShape, const op::Shape& originShape, op::DataType dataType,
                               op::Format storageFormat, op::Format originFormat);
    aclTensor* AllocHostTensor(const op::Shape& shape, op::DataType dataType, op::Format format = ge::FORMAT_ND)
    {
        return AllocHostTensor(shape, shape, dataType, format, format);
    }
    template <class T> aclTensor* AllocHostTensor(const T* value, uint64_t size, op::DataType dataType)
    {
        return const_cast<aclTensor*>(ConvertToTensor(value, size, dataType));
    }
    template <class T> const aclTensor* ConvertToTensor(const T* value, uint64_t size, op::DataType dataType);
    const aclTensor* ConvertToTensor(const aclScalar* value, op::DataType dataType);
    const aclTensor* ConvertToTensor(const aclIntArray* value, op::DataType dataType);
    const aclTensor* ConvertToTensor(const aclFloatArray* value, op::DataType dataType);
    const aclTensor* ConvertToTensor(const aclBoolArray* value, op::DataType dataType);

    aclTensor* CreateView(const aclTensor* tensor, const op::Shape& shape, int64_t offset);
    aclTensor* CreateView(const aclTensor* tensor, const op::Shape& shape, const op::Shape& storageShape, const op::Strides& strides,
                          int64_t offset)
    {
        return StridedView(tensor, shape, storageShape, strides.data(), strides.size(), offset);
    }

    aclIntArray* AllocIntArray(const int64_t* value, uint64_t size) { return aclCreateIntArray(value, size); }
    aclFloatArray* AllocFloatArray(const float* value, uint64_t size) { return aclCreateFloatArray(value, size); }
    aclBoolArray* AllocBoolArray(const bool* value, uint64_t size) { return aclCreateBoolArray(value, size); }
    aclTensorList* AllocTensorList(const aclTensor* const* tensors, uint64_t size) { return aclCreateTensorList(tensors, size); }
    aclScalarList* AllocScalarList(const aclScalar* const* scalars, uint64_t size) { return aclCreateScalarList(scalars, size); }
    aclScalar* AllocScalar(const void* data, op::DataType dataType) { return aclCreateScalar(const_cast<void*>(data), (aclDataType)dataType); }
    aclScalar* AllocScalar(bool value) { return AllocScalar(&value, ge::DT_BOOL); }
    aclScalar* AllocScalar(float value) { return AllocScalar(&value, ge::DT_FLOAT); }
    aclScalar* AllocScalar(double value) { return AllocScalar(&value, ge::DT_DOUBLE); }
    aclScalar* AllocScalar(op::fp16_t value) { return AllocScalar(&value, ge::DT_FLOAT16); }
    aclScalar* AllocScalar(op::bfloat16 value) { return AllocScalar(&value, ge::DT_BF16); }
    aclScalar* AllocScalar(int8_t value) { return AllocScalar(&value, ge::DT_INT8); }
    aclScalar* AllocScalar(int16_t value) { return AllocScalar(&value, ge::DT_INT16); }
    aclScalar* AllocScalar(int32_t value) { return AllocScalar(&value, ge::DT_INT32); }
    aclScalar* AllocScalar(int64_t value) { return AllocScalar(&value, ge::DT_INT64); }
    aclScalar* AllocScalar(uint8_t value) { return AllocScalar(&value, ge::DT_UINT8); }
    aclScalar* AllocScalar(uint16_t value) { return AllocScalar(&value, ge::DT_UINT16); }
    aclScalar* AllocScalar(uint32_t value) { return AllocScalar(&value, ge::DT_UINT32); }
    aclScalar* AllocScalar(uint64_t value) { return AllocScalar(&value, ge::DT_UINT64); }

    uint64_t GetWorkspaceSize() const;
    uint64_t GetLinearWorkspaceSize() const { return GetWorkspaceSize(); }
    void AddTensorRelation(const aclTensor* tensorOut, const aclTensor* tensorMiddle);
    // No executor is cached here.
    void AbandonCache(bool disableRepeat = false);
private:
    aclTensor* StridedView(const aclTensor* tensor, const op::Shape& shape, const op::Shape& storageShape, const int64_t* strides,
                           uint64_t count, int64_t offset);
};

class UniqueExecutor {
public:
    explicit UniqueExecutor(const char*) : executor_(Create()) {}
    UniqueExecutor(const UniqueExecutor&) = delete;
    aclOpExecutor* get() const { return executor_; }
    aclOpExecutor* operator->() const { return executor_; }
    void ReleaseTo(aclOpExecutor** executor)
    {
        if (executor == nullptr) return;
        *executor = executor_;
        executor_ = nullptr;
    }
private:
    static aclOpExecutor* Create();
    aclOpExecutor* executor_;
};

aclnnStatus CommonOpExecutorRun(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

namespace op {
const aclTensor* CopyToNpu(const aclTensor* src, aclOpExecutor* executor);
const aclTensor* CopyToNpuSync(const aclTensor* src, aclOpExecutor* executor);
aclnnStatus CopyNpuToNpu(const aclTensor* src, const aclTensor* dst, aclOpExecutor* executor);
}
