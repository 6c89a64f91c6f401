// A layer's view of the tensors, scalars, arrays and lists that a program passes.
#include <complex>

#include "opdev/op_def.h"
#include "opdev/op_log.h"
#include "operator/short_floats.h"
#include "operator/standard_library.h"
#include "operator/tensor.h"

namespace op {
// As a base, it lets a call find the functions of this namespace by its arguments.
class Object {};
constexpr uint64_t MAX_DIM_NUM = 25;
using Strides = FVector<int64_t, MAX_DIM_NUM>;
using ShapeVector = FVector<int64_t, MAX_DIM_NUM>;
using Shape = gert::Shape;
using Format = ge::Format;
using DataType = ge::DataType;
using Tensor = gert::TensorV2;
using StorageShape = gert::StorageShape;
using StorageFormat = gert::StorageFormat;
using TensorPlacement = gert::TensorPlacement;
}
using op::bfloat16;

#define __ASCEMU_ARRAY(Name, T) \
    class [[native]] Name : public op::Object { \
    public: \
        uint64_t Size() const; \
        const T* GetData() const; \
        const T& operator[](uint64_t index) const { return GetData()[index]; } \
        T& operator[](uint64_t index) { return const_cast<T*>(GetData())[index]; } \
        ge::AscendString ToString() const { return Text(); } \
    private: \
        const char* Text() const; \
    };
__ASCEMU_ARRAY(aclIntArray, int64_t)
__ASCEMU_ARRAY(aclFloatArray, float)
__ASCEMU_ARRAY(aclBoolArray, bool)

#define __ASCEMU_LIST(Name, T) \
    class [[native]] Name : public op::Object { \
    public: \
        uint64_t Size() const; \
        const T* const* GetData() const { return Items(); } \
        const T* operator[](uint64_t index) const { return Items()[index]; } \
        T*& operator[](uint64_t index) { return Items()[index]; } \
        ge::AscendString ToString() const { return Text(); } \
    private: \
        T** Items() const; \
        const char* Text() const; \
    };
__ASCEMU_LIST(aclTensorList, aclTensor)
__ASCEMU_LIST(aclScalarList, aclScalar)

class [[native]] aclScalar : public op::Object {
public:
    const void* GetData() const;
    uint64_t Size() const;
    op::DataType GetDataType() const;
    bool ToBool() const;
    float ToFloat() const;
    double ToDouble() const;
    int8_t ToInt8() const;
    int16_t ToInt16() const;
    int32_t ToInt32() const;
    int64_t ToInt64() const;
    uint8_t ToUint8() const;
    uint16_t ToUint16() const;
    uint32_t ToUint32() const;
    uint64_t ToUint64() const;
    op::fp16_t ToFp16() const { return ToFloat(); }
    op::bfloat16 ToBf16() const { return ToFloat(); }
    std::complex<float> ToComplex64() const { return {ToFloat(), (float)Imaginary()}; }
    std::complex<double> ToComplex128() const { return {ToDouble(), Imaginary()}; }
    template <class T> bool CheckOverflows() const;
    ge::AscendString ToString() const { return Text(); }
private:
    double Imaginary() const;
    const char* Text() const;
};

// The view is what the caller sees. Kernels and tiling functions get the storage's shape, and the original one.
class [[native]] aclTensor : public op::Object {
public:
    const op::Shape& GetViewShape() const { return *ViewShape(); }
    const op::Shape& GetStorageShape() const { return *StorageShape(); }
    const op::Shape& GetOriginalShape() const { return *OriginalShape(); }
    const op::Strides& GetViewStrides() const { return *ViewStrides(); }
    // It also makes the strides contiguous.
    void SetViewShape(const op::Shape& shape);
    void SetStorageShape(const op::Shape& shape) const;
    void SetOriginalShape(const op::Shape& shape) const;
    void SetViewStrides(const op::Strides& strides) { Restride(strides.data(), strides.size()); }
    op::Format GetViewFormat() const;
    op::Format GetStorageFormat() const;
    op::Format GetOriginalFormat() const;
    void SetViewFormat(op::Format format);
    void SetStorageFormat(op::Format format);
    void SetOriginalFormat(op::Format format);
    op::DataType GetDataType() const;
    void SetDataType(op::DataType dataType);
    // Both in elements.
    int64_t GetViewOffset() const;
    int64_t GetStorageOffset() const;
    void SetViewOffset(int64_t offset) const;
    void SetStorageOffset(int64_t offset);
    void* GetData() const;
    void* GetStorageAddr() const;
    void SetStorageAddr(void* addr) const;
    bool IsFromWorkspace() const;
    void SetFromWorkspace(bool fromWorkspace) const;
    op::TensorPlacement GetPlacement() const;
    int64_t Size() const;
    int64_t Numel() const;
    bool IsEmpty() const;
    template <class T> void SetData(int64_t index, const T value, op::DataType dataType) { Store(index, &value, 1, dataType); }
    template <class T> void SetData(const T* value, uint64_t size, op::DataType dataType) { Store(0, value, size, dataType); }
    void SetBoolData(const bool* value, uint64_t size, op::DataType dataType) { Store(0, value, size, dataType); }
    void SetIntData(const int64_t* value, uint64_t size, op::DataType dataType) { Store(0, value, size, dataType); }
    void SetFloatData(const float* value, uint64_t size, op::DataType dataType) { Store(0, value, size, dataType); }
    ge::AscendString ToString() const { return Text(); }
private:
    const op::Shape* ViewShape() const;
    const op::Shape* StorageShape() const;
    const op::Shape* OriginalShape() const;
    const op::Strides* ViewStrides() const;
    void Restride(const int64_t* strides, uint64_t count);
    template <class T> void Store(int64_t index, const T* value, uint64_t size, op::DataType dataType);
    const char* Text() const;
};

inline ge::AscendString ToString(const aclTensor* tensor) { return tensor ? tensor->ToString() : "null"; }
inline ge::AscendString ToString(const aclTensorList* list) { return list ? list->ToString() : "null"; }
inline ge::AscendString ToString(const aclScalar* scalar) { return scalar ? scalar->ToString() : "null"; }
inline ge::AscendString ToString(const aclIntArray* array) { return array ? array->ToString() : "null"; }
inline ge::AscendString ToString(const aclFloatArray* array) { return array ? array->ToString() : "null"; }
inline ge::AscendString ToString(const aclBoolArray* array) { return array ? array->ToString() : "null"; }
inline ge::AscendString ToString(aclDataType dataType) { return ge::TypeUtils::DataTypeName((ge::DataType)dataType); }

#include "opdev/data_type_utils.h"
#include "opdev/shape_utils.h"
