// What an operator's tiling and inference functions are given. Every kind of context is one record of plain data,
// KernelContext, which a program may fill in itself. library/operator/context.py makes it from bytes, so it depends on the layout.
#include "operator/attributes.h"
#include "operator/platform.h"
#include "operator/standard_library.h"
#include "operator/tensor.h"

namespace ascemu {
// Lets the summary of a run show the fields.
template <class T> void note_tiling_type(size_t size = sizeof(T));
}

namespace gert {
struct AnchorInstanceInfo {
    size_t GetInstanceNum() const { return count_; }
    size_t GetInstanceStart() const { return start_; }
    size_t start_;
    size_t count_;
};

// The inputs, or the outputs. An index counts the tensors that are there. An "IR" index counts the parameters of the OpDef.
struct __Operands {
    Tensor* At(size_t index) const { return index < count ? tensors[index] : nullptr; }
    const AnchorInstanceInfo* Parameter(size_t ir) const { return ir < parameter_count ? parameters + ir : nullptr; }
    Tensor* Instance(size_t ir, size_t instance) const
    {
        return ir < parameter_count && instance < parameters[ir].count_ ? At(parameters[ir].start_ + instance) : nullptr;
    }
    const CompileTimeTensorDesc* Desc(size_t index) const
    {
        if (index >= desc_count) return nullptr;
        if (descs) return descs + index;
        return tensors[index] ? &tensors[index]->desc_ : nullptr;
    }
    const CompileTimeTensorDesc* Desc(size_t ir, size_t instance) const
    {
        return ir < parameter_count && instance < parameters[ir].count_ ? Desc(parameters[ir].start_ + instance) : nullptr;
    }
    Tensor** tensors;
    size_t count;
    AnchorInstanceInfo* parameters;
    size_t parameter_count;
    // Null for the tensors' own. A test may describe more or fewer tensors than it gives.
    CompileTimeTensorDesc* descs;
    size_t desc_count;
};

struct ComputeNodeInfo {
    const char* GetNodeType() const { return type_; }
    const char* GetNodeName() const { return name_; }
    size_t GetInputsNum() const { return inputs_.desc_count; }
    size_t GetOutputsNum() const { return outputs_.desc_count; }
    size_t GetIrInputsNum() const { return inputs_.parameter_count; }
    size_t GetIrOutputsNum() const { return outputs_.parameter_count; }
    const AnchorInstanceInfo* GetInputInstanceInfo(size_t ir) const { return inputs_.Parameter(ir); }
    const AnchorInstanceInfo* GetOutputInstanceInfo(size_t ir) const { return outputs_.Parameter(ir); }
    const CompileTimeTensorDesc* GetInputTdInfo(size_t index) const { return inputs_.Desc(index); }
    const CompileTimeTensorDesc* GetOutputTdInfo(size_t index) const { return outputs_.Desc(index); }
    CompileTimeTensorDesc* MutableInputTdInfo(size_t index) const { return (CompileTimeTensorDesc*)GetInputTdInfo(index); }
    CompileTimeTensorDesc* MutableOutputTdInfo(size_t index) const { return (CompileTimeTensorDesc*)GetOutputTdInfo(index); }
    const RuntimeAttrs* GetAttrs() const { return &attributes_; }
    const char* type_;
    const char* name_;
    __Operands inputs_;
    __Operands outputs_;
    RuntimeAttrs attributes_;
};

struct TilingData {
    static std::unique_ptr<uint8_t[]> CreateCap(size_t capacity)
    {
        std::unique_ptr<uint8_t[]> memory(new uint8_t[sizeof(TilingData) + capacity]());
        ((TilingData*)memory.get())->Init(capacity, memory.get() + sizeof(TilingData));
        return memory;
    }
    void* GetData() const { return data_; }
    size_t GetCapacity() const { return capacity_; }
    size_t GetDataSize() const { return size_; }
    void SetDataSize(size_t size) { size_ = size; }
    void Init(size_t capacity, void* data) { data_ = data, capacity_ = capacity, size_ = 0; }
    void* Expand(size_t size)
    {
        if (size > capacity_ - size_) return nullptr;
        size_ += size;
        return (char*)data_ + (size_ - size);
    }
    template <class T> ge::graphStatus Append(const T& value) { return Append(&value, 1); }
    template <class T> ge::graphStatus Append(const T* values, size_t count)
    {
        void* end = Expand(sizeof(T) * count);
        if (end) ::memcpy(end, values, sizeof(T) * count);
        return end ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
    }
    void* data_;
    size_t capacity_;
    size_t size_;
};
template <class T> TilingData& operator<<(TilingData& data, const T& value)
{
    data.Append(value);
    return data;
}

// One value of a context that has no tensors. It is a pointer, or is no larger than one.
struct Chain {
    template <class T> T* GetPointer() const { return sizeof(T) <= sizeof(void*) ? (T*)&value_ : (T*)value_; }
    template <class T> T& GetValue() const { return *(T*)&value_; }
    void* value_;
};

struct KernelContext {
    size_t GetInputNum() const { return node_.inputs_.count; }
    size_t GetOutputNum() const { return node_.outputs_.count; }
    const Chain* GetInput(size_t i) const { return MutableInput(i); }
    Chain* MutableInput(size_t i) const { return i < GetInputNum() ? (Chain*)(node_.inputs_.tensors + i) : nullptr; }
    Chain* GetOutput(size_t i) const { return i < GetOutputNum() ? (Chain*)(node_.outputs_.tensors + i) : nullptr; }
    template <class T> T GetInputValue(size_t i) const { return GetInput(i) ? GetInput(i)->GetValue<T>() : T{}; }
    template <class T> const T* GetInputPointer(size_t i) const { return MutableInputPointer<T>(i); }
    template <class T> T* MutableInputPointer(size_t i) const { return GetInput(i) ? GetInput(i)->GetPointer<T>() : nullptr; }
    template <class T> T* GetOutputPointer(size_t i) const { return GetOutput(i) ? GetOutput(i)->GetPointer<T>() : nullptr; }
    const char* GetInputStrPointer(size_t i) const { return GetInputValue<const char*>(i); }
    ComputeNodeInfo node_;
    fe::PlatFormInfos* platform_;
    void* compile_info_;
    const char* compile_json_;
    TilingData* tiling_;
    ContinuousVector* workspaces_;
    int32_t deterministic_;
    int16_t deterministic_level_;
    bool lacks_platform_;  // Otherwise a null platform stands for the target of the run.
    // What the tiling function sets.
    uint64_t key_;
    uint32_t blocks_;
    uint32_t schedule_mode_;
    uint32_t dynamic_ub_;
    uint32_t aicpu_blocks_;
    int32_t condition_;
    uint32_t needs_atomic_;
};

struct ExtendedKernelContext : KernelContext {
    const ComputeNodeInfo* GetComputeNodeInfo() const { return &node_; }
    const char* GetNodeType() const { return node_.type_; }
    const char* GetNodeName() const { return node_.name_; }
    const RuntimeAttrs* GetAttrs() const { return &node_.attributes_; }
    size_t GetComputeNodeInputNum() const { return node_.GetInputsNum(); }
    size_t GetComputeNodeOutputNum() const { return node_.GetOutputsNum(); }
    const AnchorInstanceInfo* GetIrInputInstanceInfo(size_t ir) const { return node_.inputs_.Parameter(ir); }
    const AnchorInstanceInfo* GetIrOutputInstanceInfo(size_t ir) const { return node_.outputs_.Parameter(ir); }
    const CompileTimeTensorDesc* GetInputDesc(size_t index) const { return node_.GetInputTdInfo(index); }
    const CompileTimeTensorDesc* GetOutputDesc(size_t index) const { return node_.GetOutputTdInfo(index); }
    const CompileTimeTensorDesc* GetRequiredInputDesc(size_t ir) const { return GetDynamicInputDesc(ir, 0); }
    const CompileTimeTensorDesc* GetOptionalInputDesc(size_t ir) const { return GetDynamicInputDesc(ir, 0); }
    const CompileTimeTensorDesc* GetDynamicInputDesc(size_t ir, size_t instance) const { return node_.inputs_.Desc(ir, instance); }
    const Tensor* GetInputTensor(size_t index) const { return node_.inputs_.At(index); }
    const Tensor* GetRequiredInputTensor(size_t ir) const { return __Input(ir, 0); }
    const Tensor* GetOptionalInputTensor(size_t ir) const { return __Input(ir, 0); }
    const Tensor* GetDynamicInputTensor(size_t ir, size_t instance) const { return __Input(ir, instance); }
private:
    // The real class hides its base, and so these.
    size_t GetInputNum() const = delete;
    size_t GetOutputNum() const = delete;
    void GetInput(size_t) const = delete;
    void GetOutput(size_t) const = delete;
protected:
    Tensor* __Input(size_t ir, size_t instance) const { return node_.inputs_.Instance(ir, instance); }
    fe::PlatFormInfos* __Platform() const
    {
        static fe::PlatFormInfos target;
        return platform_ || lacks_platform_ ? platform_ : &target;
    }
};

struct TilingContext : ExtendedKernelContext {
    const StorageShape* GetInputShape(size_t index) const { return ShapeOf(node_.inputs_.At(index)); }
    const StorageShape* GetOutputShape(size_t index) const { return ShapeOf(node_.outputs_.At(index)); }
    const StorageShape* GetRequiredInputShape(size_t ir) const { return ShapeOf(__Input(ir, 0)); }
    const StorageShape* GetOptionalInputShape(size_t ir) const { return ShapeOf(__Input(ir, 0)); }
    const StorageShape* GetDynamicInputShape(size_t ir, size_t instance) const { return ShapeOf(__Input(ir, instance)); }
    fe::PlatFormInfos* GetPlatformInfo() const { return __Platform(); }
    const void* GetCompileInfo() const { return compile_info_; }
    template <class T> const T* GetCompileInfo() const { return (const T*)compile_info_; }
    // Unit tests read the results by their numbers in TilingOutputIndex.
    template <class T> T* GetOutputPointer(size_t index)
    {
        void* results[] = {&key_, &blocks_, &needs_atomic_, tiling_, workspaces_, &condition_, &schedule_mode_, &dynamic_ub_, &aicpu_blocks_};
        return index < 9 ? (T*)results[index] : nullptr;
    }
    int32_t GetDeterministic() const { return deterministic_; }
    int32_t GetDeterministicLevel() const { return deterministic_level_; }

    // Only a hand-written aclnn layer passes views. Their offset is in the address that the kernel gets.
    bool InputIsView(size_t index) const { return GetInputStride(index) != nullptr; }
    bool OutputIsView(size_t index) const { return GetOutputStride(index) != nullptr; }
    bool RequiredInputIsView(size_t ir) const { return GetRequiredInputStride(ir) != nullptr; }
    bool OptionalInputIsView(size_t ir) const { return GetOptionalInputStride(ir) != nullptr; }
    bool DynamicInputIsView(size_t ir, size_t instance) const { return GetDynamicInputStride(ir, instance) != nullptr; }
    const Stride* GetInputStride(size_t index) const { return ::ascemu::strides_of(node_.inputs_.At(index)); }
    const Stride* GetOutputStride(size_t index) const { return ::ascemu::strides_of(node_.outputs_.At(index)); }
    const Stride* GetRequiredInputStride(size_t ir) const { return ::ascemu::strides_of(__Input(ir, 0)); }
    const Stride* GetOptionalInputStride(size_t ir) const { return ::ascemu::strides_of(__Input(ir, 0)); }
    const Stride* GetDynamicInputStride(size_t ir, size_t instance) const { return ::ascemu::strides_of(__Input(ir, instance)); }
    int64_t GetInputOffset(size_t index) const { return InputIsView(index) ? 0 : -1; }
    int64_t GetOutputOffset(size_t index) const { return OutputIsView(index) ? 0 : -1; }
    int64_t GetRequiredInputOffset(size_t ir) const { return RequiredInputIsView(ir) ? 0 : -1; }
    int64_t GetOptionalInputOffset(size_t ir) const { return OptionalInputIsView(ir) ? 0 : -1; }
    int64_t GetDynamicInputOffset(size_t ir, size_t instance) const { return DynamicInputIsView(ir, instance) ? 0 : -1; }

    TilingData* GetRawTilingData() { return tiling_; }
    template <class T> T* GetTilingData()
    {
        if (!tiling_ || tiling_->capacity_ < sizeof(T)) return nullptr;
        ::ascemu::note_tiling_type<T>();
        tiling_->size_ = sizeof(T);
        return (T*)tiling_->data_;
    }
    size_t* GetWorkspaceSizes(size_t count)
    {
        return workspaces_ && workspaces_->SetSize(count) == ge::GRAPH_SUCCESS ? (size_t*)workspaces_->MutableData() : nullptr;
    }
    size_t GetWorkspaceNum() const { return workspaces_ ? workspaces_->size_ : 0; }
    ge::graphStatus SetTilingKey(uint64_t key) { key_ = key; return ge::GRAPH_SUCCESS; }
    uint64_t GetTilingKey() const { return key_; }
    ge::graphStatus SetBlockDim(uint32_t count) { blocks_ = count; return ge::GRAPH_SUCCESS; }
    uint32_t GetBlockDim() const { return blocks_; }
    ge::graphStatus SetSimdNumBlocks(uint32_t count) { return SetBlockDim(count); }
    uint32_t GetSimdNumBlocks() const { return blocks_; }
    ge::graphStatus SetScheduleMode(uint32_t mode) { schedule_mode_ = mode; return ge::GRAPH_SUCCESS; }
    uint32_t GetScheduleMode() const { return schedule_mode_; }

    // These steer the device's share of UB for SIMT code, and its AI CPUs. They change no result.
    ge::graphStatus SetDynUBufSize(uint32_t size) { dynamic_ub_ = size; return ge::GRAPH_SUCCESS; }
    uint32_t GetDynUBufSize() const { return dynamic_ub_; }
    ge::graphStatus SetLocalMemorySize(uint32_t size) { return SetDynUBufSize(size); }
    uint32_t GetLocalMemorySize() const { return dynamic_ub_; }
    ge::graphStatus SetAicpuBlockDim(uint32_t count) { aicpu_blocks_ = count; return ge::GRAPH_SUCCESS; }
    uint32_t GetAicpuBlockDim() const { return aicpu_blocks_; }
    ge::graphStatus SetAicpuNumBlocks(uint32_t count) { return SetAicpuBlockDim(count); }
    uint32_t GetAicpuNumBlocks() const { return aicpu_blocks_; }
    ge::graphStatus SetTilingCond(int32_t condition) { condition_ = condition; return ge::GRAPH_SUCCESS; }
    int32_t GetTilingCond() const { return condition_; }
    // An output is cleared when its definition has InitValue.
    ge::graphStatus SetNeedAtomic(bool needs) { needs_atomic_ = needs; return ge::GRAPH_SUCCESS; }
    bool NeedAtomic() const { return needs_atomic_; }
private:
    static const StorageShape* ShapeOf(const Tensor* tensor) { return tensor ? &tensor->shape_ : nullptr; }
};

struct TilingParseContext : ExtendedKernelContext {
    fe::PlatFormInfos* GetPlatformInfo() const { return __Platform(); }
    template <class T> T* GetCompiledInfo() { return (T*)compile_info_; }
    const char* GetCompiledJson() const { return compile_json_ ? compile_json_ : "{}"; }
};

struct InferShapeContext : ExtendedKernelContext {
    const Shape* GetInputShape(size_t index) const { return OriginOf(node_.inputs_.At(index)); }
    const Shape* GetRequiredInputShape(size_t ir) const { return OriginOf(__Input(ir, 0)); }
    const Shape* GetOptionalInputShape(size_t ir) const { return OriginOf(__Input(ir, 0)); }
    const Shape* GetDynamicInputShape(size_t ir, size_t instance) const { return OriginOf(__Input(ir, instance)); }
    Shape* GetOutputShape(size_t index) { return OriginOf(node_.outputs_.At(index)); }
private:
    static Shape* OriginOf(Tensor* tensor) { return tensor ? &tensor->shape_.MutableOriginShape() : nullptr; }
};

struct InferDataTypeContext : ExtendedKernelContext {
    ge::DataType GetInputDataType(size_t index) const { return TypeOf(node_.inputs_.At(index)); }
    ge::DataType GetRequiredInputDataType(size_t ir) const { return TypeOf(__Input(ir, 0)); }
    ge::DataType GetOptionalInputDataType(size_t ir) const { return TypeOf(__Input(ir, 0)); }
    ge::DataType GetDynamicInputDataType(size_t ir, size_t instance) const { return TypeOf(__Input(ir, instance)); }
    ge::DataType GetOutputDataType(size_t index) const { return TypeOf(node_.outputs_.At(index)); }
    ge::graphStatus SetOutputDataType(size_t index, ge::DataType type)
    {
        Tensor* tensor = node_.outputs_.At(index);
        if (tensor) tensor->desc_.type_ = type;
        return tensor ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
    }
private:
    static ge::DataType TypeOf(const Tensor* tensor) { return tensor ? tensor->desc_.type_ : ge::DT_UNDEFINED; }
};

// Ranges matter only while a graph's shapes are unknown, so only a test calls a function that infers them.
template <class T> struct Range {
    Range() = default;
    Range(T* least, T* most) : min_(least), max_(most) {}
    explicit Range(T* both) : min_(both), max_(both) {}
    T* GetMin() { return min_; }
    T* GetMax() { return max_; }
    const T* GetMin() const { return min_; }
    const T* GetMax() const { return max_; }
    void SetMin(T* value) { min_ = value; }
    void SetMax(T* value) { max_ = value; }
    bool operator==(const Range& other) const
    {
        return (min_ == other.min_ && max_ == other.max_) || (*min_ == *other.min_ && *max_ == *other.max_);
    }
    T* min_ = nullptr;
    T* max_ = nullptr;
};
using TensorRange = Range<Tensor>;
// In this context, each of the tensors is the first member of one of these.
struct __RangedTensor {
    Tensor least;
    Tensor most;
    TensorRange tensors;
    Range<Shape> shapes;
};
struct InferShapeRangeContext : ExtendedKernelContext {
    const Range<Shape>* GetInputShapeRange(size_t index) const { return ShapesOf(node_.inputs_.At(index)); }
    const Range<Shape>* GetRequiredInputShapeRange(size_t ir) const { return ShapesOf(__Input(ir, 0)); }
    const Range<Shape>* GetOptionalInputShapeRange(size_t ir) const { return ShapesOf(__Input(ir, 0)); }
    const Range<Shape>* GetDynamicInputShapeRange(size_t ir, size_t instance) const { return ShapesOf(__Input(ir, instance)); }
    const TensorRange* GetInputTensorRange(size_t index) const { return TensorsOf(node_.inputs_.At(index)); }
    const TensorRange* GetRequiredInputTensorRange(size_t ir) const { return TensorsOf(__Input(ir, 0)); }
    const TensorRange* GetOptionalInputTensorRange(size_t ir) const { return TensorsOf(__Input(ir, 0)); }
    const TensorRange* GetDynamicInputTensorRange(size_t ir, size_t instance) const { return TensorsOf(__Input(ir, instance)); }
    Range<Shape>* GetOutputShapeRange(size_t index) { return ShapesOf(node_.outputs_.At(index)); }
private:
    static Range<Shape>* ShapesOf(Tensor* least) { return least ? &((__RangedTensor*)least)->shapes : nullptr; }
    static TensorRange* TensorsOf(Tensor* least) { return least ? &((__RangedTensor*)least)->tensors : nullptr; }
};
}

// The view through which a test takes an input out of a context: values[i]->data.pointer = nullptr.
struct AsyncAnyValue {
    struct { void* pointer; } data;
};
struct KernelRunContext {
    struct Slots {
        AsyncAnyValue* operator[](size_t index) const { return first + index; }
        AsyncAnyValue* first;
    };
    const char* type_;
    const char* name_;
    Slots values;
    size_t input_size;
};
