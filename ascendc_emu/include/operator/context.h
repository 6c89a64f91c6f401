// What an operator's tiling and inference functions are given. The contexts are empty: each asks the call that is running.
// library/operator/context.py makes tensors and lists from bytes, so it depends on their layout.
#include <cstring>

#include "operator/platform.h"
#include "operator/shape.h"

namespace gert {
struct StorageFormat {
    ge::Format GetOriginFormat() const { return origin_format_; }
    ge::Format GetStorageFormat() const { return storage_format_; }
    ge::Format origin_format_;
    ge::Format storage_format_;
};

struct CompileTimeTensorDesc {
    ge::DataType GetDataType() const { return type_; }
    const StorageFormat& GetFormat() const { return format_; }
    ge::Format GetOriginFormat() const { return format_.origin_format_; }
    ge::Format GetStorageFormat() const { return format_.storage_format_; }
    ge::DataType type_;
    StorageFormat format_;
};

struct Tensor {
    const StorageShape& GetShape() const { return shape_; }
    StorageShape& GetShape() { return shape_; }
    const Shape& GetStorageShape() const { return shape_.GetStorageShape(); }
    const Shape& GetOriginShape() const { return shape_.GetOriginShape(); }
    int64_t GetShapeSize() const { return GetStorageShape().GetShapeSize(); }
    size_t GetSize() const { return ge::GetSizeInBytes(GetShapeSize(), GetDataType()); }
    ge::DataType GetDataType() const { return desc_.type_; }
    const StorageFormat& GetFormat() const { return desc_.format_; }
    ge::Format GetOriginFormat() const { return desc_.GetOriginFormat(); }
    ge::Format GetStorageFormat() const { return desc_.GetStorageFormat(); }
    template <class T> const T* GetData() const { return (const T*)GetAddr(); }
    const void* GetAddr() const;
    StorageShape shape_;
    CompileTimeTensorDesc desc_;
};

// The elements follow it in memory.
struct ContinuousVector {
    size_t GetSize() const { return size_; }
    size_t GetCapacity() const { return size_; }
    const void* GetData() const { return (const char*)this + sizeof(size_t); }
    size_t size_;
};
template <class T> struct TypedContinuousVector : ContinuousVector {
    const T* GetData() const { return (const T*)ContinuousVector::GetData(); }
};
// The offset of each list follows it in memory.
struct ContinuousVectorVector {
    size_t GetSize() const { return size_; }
    const ContinuousVector* Get(size_t index) const
    {
        return (const ContinuousVector*)((const char*)this + ((const size_t*)this)[index + 1]);
    }
    size_t size_;
};

struct RuntimeAttrs {
    size_t GetAttrNum() const;
    const void* GetPointerByIndex(size_t index) const;
    template <class T> const T* GetAttrPointer(size_t index) const { return (const T*)GetPointerByIndex(index); }
    const int64_t* GetInt(size_t index) const { return GetAttrPointer<int64_t>(index); }
    const float* GetFloat(size_t index) const { return GetAttrPointer<float>(index); }
    const bool* GetBool(size_t index) const { return GetAttrPointer<bool>(index); }
    const char* GetStr(size_t index) const { return GetAttrPointer<char>(index); }
    const TypedContinuousVector<int64_t>* GetListInt(size_t index) const { return GetAttrPointer<TypedContinuousVector<int64_t>>(index); }
    const TypedContinuousVector<float>* GetListFloat(size_t index) const { return GetAttrPointer<TypedContinuousVector<float>>(index); }
    const ContinuousVectorVector* GetListListInt(size_t index) const { return GetAttrPointer<ContinuousVectorVector>(index); }
};

struct AnchorInstanceInfo {
    size_t GetInstanceNum() const { return count_; }
    size_t GetInstanceStart() const { return start_; }
    size_t start_;
    size_t count_;
};

// An index counts the tensors that are there. An "IR" index counts the parameters of the OpDef.
struct ComputeNodeInfo {
    const char* GetNodeType() const;
    const char* GetNodeName() const { return GetNodeType(); }
    size_t GetInputsNum() const { return TensorCount(false); }
    size_t GetOutputsNum() const { return TensorCount(true); }
    size_t GetIrInputsNum() const { return ParameterCount(false); }
    size_t GetIrOutputsNum() const { return ParameterCount(true); }
    const AnchorInstanceInfo* GetInputInstanceInfo(size_t ir) const { return Instances(false, ir); }
    const AnchorInstanceInfo* GetOutputInstanceInfo(size_t ir) const { return Instances(true, ir); }
    const CompileTimeTensorDesc* GetInputTdInfo(size_t index) const { return DescOf(At(false, index)); }
    const CompileTimeTensorDesc* GetOutputTdInfo(size_t index) const { return DescOf(At(true, index)); }
    const RuntimeAttrs* GetAttrs() const { return (const RuntimeAttrs*)this; }
protected:
    static size_t TensorCount(bool output);
    static size_t ParameterCount(bool output);
    static const AnchorInstanceInfo* Instances(bool output, size_t ir);
    static Tensor* At(bool output, size_t index);
    static Tensor* Input(size_t ir, size_t instance);
    static const CompileTimeTensorDesc* DescOf(const Tensor* tensor) { return tensor ? &tensor->desc_ : nullptr; }
    static const StorageShape* ShapeOf(const Tensor* tensor) { return tensor ? &tensor->shape_ : nullptr; }
};

struct ExtendedKernelContext : ComputeNodeInfo {
    const ComputeNodeInfo* GetComputeNodeInfo() const { return this; }
    size_t GetComputeNodeInputNum() const { return TensorCount(false); }
    size_t GetComputeNodeOutputNum() const { return TensorCount(true); }
    const AnchorInstanceInfo* GetIrInputInstanceInfo(size_t ir) const { return Instances(false, ir); }
    const AnchorInstanceInfo* GetIrOutputInstanceInfo(size_t ir) const { return Instances(true, ir); }
    const CompileTimeTensorDesc* GetInputDesc(size_t index) const { return DescOf(At(false, index)); }
    const CompileTimeTensorDesc* GetOutputDesc(size_t index) const { return DescOf(At(true, index)); }
    const CompileTimeTensorDesc* GetRequiredInputDesc(size_t ir) const { return DescOf(Input(ir, 0)); }
    const CompileTimeTensorDesc* GetOptionalInputDesc(size_t ir) const { return DescOf(Input(ir, 0)); }
    const CompileTimeTensorDesc* GetDynamicInputDesc(size_t ir, size_t instance) const { return DescOf(Input(ir, instance)); }
    const Tensor* GetInputTensor(size_t index) const { return At(false, index); }
    const Tensor* GetRequiredInputTensor(size_t ir) const { return Input(ir, 0); }
    const Tensor* GetOptionalInputTensor(size_t ir) const { return Input(ir, 0); }
    const Tensor* GetDynamicInputTensor(size_t ir, size_t instance) const { return Input(ir, instance); }
protected:
    static void* CompileInfo();
    static fe::PlatFormInfos* Platform()
    {
        static fe::PlatFormInfos info;
        return &info;
    }
};

struct TilingData {
    void* GetData() const;
    size_t GetCapacity() const;
    size_t GetDataSize() const;
    void SetDataSize(size_t size);
    template <class T> ge::graphStatus Append(const T& value) { return Append(&value, 1); }
    template <class T> ge::graphStatus Append(const T* values, size_t count)
    {
        const size_t start = GetDataSize();
        if (start + sizeof(T) * count > GetCapacity()) return ge::GRAPH_FAILED;
        ::memcpy((char*)GetData() + start, values, sizeof(T) * count);
        SetDataSize(start + sizeof(T) * count);
        return ge::GRAPH_SUCCESS;
    }
};

struct TilingContext : ExtendedKernelContext {
    const StorageShape* GetInputShape(size_t index) const { return ShapeOf(At(false, index)); }
    const StorageShape* GetOutputShape(size_t index) const { return ShapeOf(At(true, index)); }
    const StorageShape* GetRequiredInputShape(size_t ir) const { return ShapeOf(Input(ir, 0)); }
    const StorageShape* GetOptionalInputShape(size_t ir) const { return ShapeOf(Input(ir, 0)); }
    const StorageShape* GetDynamicInputShape(size_t ir, size_t instance) const { return ShapeOf(Input(ir, instance)); }
    fe::PlatFormInfos* GetPlatformInfo() const { return Platform(); }
    const void* GetCompileInfo() const { return CompileInfo(); }
    template <class T> const T* GetCompileInfo() const { return (const T*)CompileInfo(); }

    TilingData* GetRawTilingData() { return (TilingData*)this; }
    template <class T> T* GetTilingData(size_t size = sizeof(T));
    size_t* GetWorkspaceSizes(size_t count);
    size_t GetWorkspaceNum() const;
    ge::graphStatus SetTilingKey(uint64_t key);
    uint64_t GetTilingKey() const;
    ge::graphStatus SetBlockDim(uint32_t count);
    uint32_t GetBlockDim() const;
    ge::graphStatus SetSimdNumBlocks(uint32_t count) { return SetBlockDim(count); }
    uint32_t GetSimdNumBlocks() const { return GetBlockDim(); }

    // These steer the device's scheduler and its share of UB for SIMT code. They change no result.
    ge::graphStatus SetScheduleMode(uint32_t) { return ge::GRAPH_SUCCESS; }
    ge::graphStatus SetLocalMemorySize(uint32_t) { return ge::GRAPH_SUCCESS; }
    ge::graphStatus SetDynUBufSize(uint32_t) { return ge::GRAPH_SUCCESS; }
    // An output is cleared when its definition has InitValue.
    ge::graphStatus SetNeedAtomic(bool) { return ge::GRAPH_SUCCESS; }
    int32_t GetDeterministic() const { return 0; }
};

struct TilingParseContext : ExtendedKernelContext {
    fe::PlatFormInfos* GetPlatformInfo() const { return Platform(); }
    template <class T> T* GetCompiledInfo() { return (T*)CompileInfo(); }
    const char* GetCompiledJson() const { return "{}"; }
};

struct InferShapeContext : ExtendedKernelContext {
    const Shape* GetInputShape(size_t index) const { return OriginOf(At(false, index)); }
    const Shape* GetRequiredInputShape(size_t ir) const { return OriginOf(Input(ir, 0)); }
    const Shape* GetOptionalInputShape(size_t ir) const { return OriginOf(Input(ir, 0)); }
    const Shape* GetDynamicInputShape(size_t ir, size_t instance) const { return OriginOf(Input(ir, instance)); }
    Shape* GetOutputShape(size_t index) { return OriginOf(At(true, index)); }
private:
    static Shape* OriginOf(Tensor* tensor) { return tensor ? &tensor->shape_.MutableOriginShape() : nullptr; }
};

struct InferDataTypeContext : ExtendedKernelContext {
    ge::DataType GetInputDataType(size_t index) const { return TypeOf(At(false, index)); }
    ge::DataType GetRequiredInputDataType(size_t ir) const { return TypeOf(Input(ir, 0)); }
    ge::DataType GetOptionalInputDataType(size_t ir) const { return TypeOf(Input(ir, 0)); }
    ge::DataType GetDynamicInputDataType(size_t ir, size_t instance) const { return TypeOf(Input(ir, instance)); }
    ge::DataType GetOutputDataType(size_t index) const { return TypeOf(At(true, index)); }
    ge::graphStatus SetOutputDataType(size_t index, ge::DataType type)
    {
        Tensor* tensor = At(true, index);
        if (tensor) tensor->desc_.type_ = type;
        return tensor ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
    }
private:
    static ge::DataType TypeOf(const Tensor* tensor) { return tensor ? tensor->desc_.type_ : ge::DT_UNDEFINED; }
};

// Ranges matter only while a graph's shapes are unknown, so a function that infers them is compiled and never called.
template <class T> struct Range {
    T* GetMin() { return min_; }
    T* GetMax() { return max_; }
    const T* GetMin() const { return min_; }
    const T* GetMax() const { return max_; }
    void SetMin(T* value) { min_ = value; }
    void SetMax(T* value) { max_ = value; }
    T* min_ = nullptr;
    T* max_ = nullptr;
};
struct InferShapeRangeContext : ExtendedKernelContext {
    const Range<Shape>* GetInputShapeRange(size_t) const { return nullptr; }
    Range<Shape>* GetOutputShapeRange(size_t) { return nullptr; }
};
}
