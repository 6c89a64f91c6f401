// A tensor as the host's functions see it. library/operator/tensor.py makes them from bytes, so it depends on their layout.
#include <memory>

#include "operator/shape.h"

namespace ascemu {
// Whether that many bytes lie between the pointer and the end of what it points into.
bool has_room(const void* pointer, size_t size);
// Null unless the tensor comes from a hand-written aclnn layer.
const gert::Stride* strides_of(const void* tensor);
}

namespace gert {
enum TensorPlacement { kOnDeviceHbm, kOnHost, kFollowing, kOnDeviceP2p, kTensorPlacementEnd };
using TensorAddress = void*;

struct TensorPlacementUtils {
    static bool IsOnDevice(TensorPlacement placement) { return placement == kOnDeviceHbm || placement == kOnDeviceP2p; }
    static bool IsOnHost(TensorPlacement placement) { return placement == kOnHost || placement == kFollowing; }
};

// How a graph pads a shape's rank. A single operator's call never does.
struct ExpandDimsType {};

struct StorageFormat {
    StorageFormat() = default;
    StorageFormat(ge::Format origin, ge::Format storage, const ExpandDimsType&) : origin_format_(origin), storage_format_(storage) {}
    ge::Format GetOriginFormat() const { return origin_format_; }
    ge::Format GetStorageFormat() const { return storage_format_; }
    void SetOriginFormat(ge::Format format) { origin_format_ = format; }
    void SetStorageFormat(ge::Format format) { storage_format_ = format; }
    bool operator==(const StorageFormat& other) const { return origin_format_ == other.origin_format_ && storage_format_ == other.storage_format_; }
    bool operator!=(const StorageFormat& other) const { return !(*this == other); }
    ge::Format origin_format_ = ge::FORMAT_NCHW;
    ge::Format storage_format_ = ge::FORMAT_NCHW;
};

struct CompileTimeTensorDesc {
    ge::DataType GetDataType() const { return type_; }
    const StorageFormat& GetFormat() const { return format_; }
    ge::Format GetOriginFormat() const { return format_.origin_format_; }
    ge::Format GetStorageFormat() const { return format_.storage_format_; }
    void SetDataType(ge::DataType type) { type_ = type; }
    void SetOriginFormat(ge::Format format) { format_.origin_format_ = format; }
    void SetStorageFormat(ge::Format format) { format_.storage_format_ = format; }
    ge::DataType type_ = ge::DT_FLOAT;
    StorageFormat format_;
};

// It never owns the values.
struct TensorData {
    explicit TensorData(TensorAddress data = nullptr, std::nullptr_t = nullptr, size_t size = 0, TensorPlacement placement = kTensorPlacementEnd)
        : data_(data), size_(size), placement_(placement) {}
    TensorAddress GetAddr() const { return data_; }
    size_t GetSize() const { return size_; }
    void SetSize(size_t size) { size_ = size; }
    TensorPlacement GetPlacement() const { return placement_; }
    void SetPlacement(TensorPlacement placement) { placement_ = placement; }
private:
    TensorAddress data_;
    size_t size_;
    TensorPlacement placement_;
};

struct Tensor {
    Tensor() = default;
    Tensor(const StorageShape& shape, const StorageFormat& format, ge::DataType type) : shape_(shape), desc_{type, format} {}
    Tensor(const StorageShape& shape, const StorageFormat& format, TensorPlacement placement, ge::DataType type, TensorAddress data)
        : shape_(shape), desc_{type, format}, placement_(placement), data_(data) {}
    // The values follow it in memory.
    static std::unique_ptr<uint8_t[]> CreateFollowing(int64_t count, ge::DataType type, size_t& total)
    {
        const int64_t size = ge::GetSizeInBytes(count, type);
        if (size < 0) return nullptr;
        total = sizeof(Tensor) + size;
        return CreateFollowing(type, size);
    }
    static std::unique_ptr<uint8_t[]> CreateFollowing(ge::DataType type, size_t size)
    {
        Tensor tensor({}, {}, kFollowing, type, nullptr);
        tensor.size_ = size;
        std::unique_ptr<uint8_t[]> memory(new uint8_t[sizeof(Tensor) + size]);
        ::memcpy(memory.get(), &tensor, sizeof(Tensor));
        return memory;
    }
    const StorageShape& GetShape() const { return shape_; }
    StorageShape& GetShape() { return shape_; }
    const Shape& GetStorageShape() const { return shape_.GetStorageShape(); }
    const Shape& GetOriginShape() const { return shape_.GetOriginShape(); }
    Shape& MutableStorageShape() { return shape_.MutableStorageShape(); }
    Shape& MutableOriginShape() { return shape_.MutableOriginShape(); }
    int64_t GetShapeSize() const { return GetStorageShape().GetShapeSize(); }
    size_t GetSize() const { return size_ ? size_ : ge::GetSizeInBytes(GetShapeSize(), GetDataType()); }
    void SetSize(size_t size) { size_ = size; }
    ge::DataType GetDataType() const { return desc_.type_; }
    void SetDataType(ge::DataType type) { desc_.type_ = type; }
    const StorageFormat& GetFormat() const { return desc_.format_; }
    StorageFormat& MutableFormat() { return desc_.format_; }
    ge::Format GetOriginFormat() const { return desc_.GetOriginFormat(); }
    ge::Format GetStorageFormat() const { return desc_.GetStorageFormat(); }
    void SetOriginFormat(ge::Format format) { desc_.SetOriginFormat(format); }
    void SetStorageFormat(ge::Format format) { desc_.SetStorageFormat(format); }
    TensorPlacement GetPlacement() const { return placement_; }
    void SetPlacement(TensorPlacement placement) { placement_ = placement; }
    template <class T> const T* GetData() const { return (const T*)GetAddr(); }
    template <class T> T* GetData() { return (T*)GetAddr(); }
    void* GetAddr() const
    {
        if (placement_ == kFollowing) return (char*)this + sizeof(Tensor);
        return data_ ? data_ : Fetch(this);
    }
    void SetData(const TensorData& data) { data_ = data.GetAddr(), size_ = data.GetSize(), placement_ = data.GetPlacement(); }
    // The test helpers of ops-nn call this on a mere shape, to learn whether it is the start of a tensor.
    TensorData GetTensorData() const
    {
        if (!::ascemu::has_room(this, sizeof(Tensor))) return TensorData();
        return TensorData(data_, nullptr, size_ || placement_ == kFollowing || data_ ? GetSize() : 0, placement_);
    }
    StorageShape shape_;
    CompileTimeTensorDesc desc_;
private:
    // The values of an operator's input are copied to the host only if they are asked for.
    static void* Fetch(const void* tensor);
    TensorPlacement placement_ = kOnHost;
    void* data_ = nullptr;
    size_t size_ = 0;  // Zero for that of the shape.
};

// One with strides is not modelled.
struct TensorV2 : Tensor {
    using Tensor::Tensor;
};
}
