// Contexts that a program makes, to try a tiling function by itself ("Tiling调测").
#include <fstream>

#include "operator/definition.h"

namespace ascemu {
struct __Blocks {
    ~__Blocks() { for (void* block : all) ::free(block); }
    std::vector<void*> all;
};

// Owns what its context points to. A copy, made before As(), shares that.
class OwnedContext {
public:
    struct Side {
        std::vector<gert::Tensor*> tensors;
        // How many of them each parameter of the OpDef has.
        std::vector<uint32_t> counts;
        std::vector<gert::AnchorInstanceInfo> spans;
        // Empty for the tensors' own.
        std::vector<gert::CompileTimeTensorDesc> descs;
    };

    void* Keep(const void* data, size_t size)
    {
        blocks_->all.push_back(::calloc(size + sizeof(int64_t), 1));
        return data ? ::memcpy(blocks_->all.back(), data, size) : blocks_->all.back();
    }
    void Share(const OwnedContext& other) { blocks_ = other.blocks_; }
    char* Keep(const std::string& text) { return (char*)Keep(text.c_str(), text.size() + 1); }
    void Place(bool is_output, size_t index, const gert::Tensor& tensor)
    {
        std::vector<gert::Tensor*>& tensors = sides[is_output].tensors;
        if (index >= tensors.size()) tensors.resize(index + 1, nullptr);
        tensors[index] = (gert::Tensor*)Keep(&tensor, sizeof(tensor));
    }

    template <class T> void AddAttribute(const T& value) { attributes_.push_back(Keep(&value, sizeof(T))); }
    void AddAttribute(const std::string& text) { attributes_.push_back(Keep(text)); }
    // The texts follow one another, each with its terminator.
    void AddAttribute(const std::vector<std::string>& texts)
    {
        std::vector<ge::AscendString> converted;
        for (const auto& text : texts) converted.push_back(text.c_str());
        AddAttribute(converted);
    }
    void AddAttribute(const std::vector<ge::AscendString>& texts)
    {
        std::vector<char> joined;
        for (const auto& text : texts) joined.insert(joined.end(), text.GetString(), text.GetString() + text.GetLength() + 1);
        AddAttribute(joined);
        ((gert::ContinuousVector*)attributes_.back())->size_ = texts.size();
    }
    template <class T> void AddAttribute(const std::vector<T>& values)
    {
        attributes_.push_back(Keep(nullptr, ListSize<T>(values.size())));
        Fill(attributes_.back(), values);
    }
    template <class T> void AddAttribute(const std::vector<std::vector<T>>& lists)
    {
        std::vector<size_t> offsets;
        size_t end = ListSize<size_t>(lists.size());
        for (const auto& list : lists) offsets.push_back(end), end += ListSize<T>(list.size());
        attributes_.push_back(Keep(nullptr, end));
        Fill(attributes_.back(), offsets);
        for (size_t i = 0; i < lists.size(); ++i) Fill((char*)attributes_.back() + offsets[i], lists[i]);
    }

    // After the last change.
    template <class Context> Context* As()
    {
        context.node_.inputs_ = Operands(sides[0]);
        context.node_.outputs_ = Operands(sides[1]);
        context.node_.attributes_ = {attributes_.data(), attributes_.size()};
        if (!laid_out_) laid_out_ = Keep(&context, sizeof(context));
        return (Context*)laid_out_;
    }

    gert::KernelContext context = {};
    Side sides[2];
private:
    template <class T> static size_t ListSize(size_t count) { return sizeof(gert::ContinuousVector) + (count * sizeof(T) + 7) / 8 * 8; }
    template <class T> static void Fill(void* memory, const std::vector<T>& values)
    {
        auto* list = (gert::TypedContinuousVector<T>*)memory;
        list->capacity_ = list->size_ = values.size();
        for (size_t i = 0; i < values.size(); ++i) list->MutableData()[i] = values[i];
    }
    static gert::__Operands Operands(Side& side)
    {
        if (side.spans.empty()) {
            size_t start = 0;
            for (uint32_t count : side.counts) side.spans.push_back({start, count}), start += count;
            side.tensors.resize(std::max(start, side.tensors.size()), nullptr);
        }
        const bool own = side.descs.empty();
        return {side.tensors.data(), side.tensors.size(), side.spans.data(), side.spans.size(),
                own ? nullptr : side.descs.data(), own ? side.tensors.size() : side.descs.size()};
    }
    std::shared_ptr<__Blocks> blocks_ = std::make_shared<__Blocks>();
    std::vector<void*> attributes_;
    void* laid_out_ = nullptr;
};
}

namespace context_ascendc {
using TilingFunc = gert::TilingFunction;

// It knows the operators whose host files are part of the program.
class OpTilingRegistry {
public:
    TilingFunc GetTilingFunc(const char* type) const
    {
        return type ? gert::OpImplRegisterV2::__Registered<TilingFunc>(type, "Tiling") : nullptr;
    }
    bool LoadTilingLibrary(const char* path) const
    {
        if (!path || !std::ifstream(path)) return false;
        ::ascemu::not_modelled("a compiled tiling library cannot be loaded", "add the operator's host sources to the program");
    }
};

struct KernelRunContextHolder {
    template <class T> T* GetContext() const { return owned_ ? owned_->As<T>() : nullptr; }
    gert::ComputeNodeInfo* MutableComputeNodeInfo() { return owned_ ? &GetContext<gert::KernelContext>()->node_ : nullptr; }
    std::shared_ptr<::ascemu::OwnedContext> owned_;
};

class ContextBuilder {
public:
    ContextBuilder()
    {
        SetOpNameType("default_name", "default_type");
        owned_->sides[0].counts = owned_->sides[1].counts = {1u};
    }
    ContextBuilder& Inputs(std::vector<void*> values) { values_[0] = values; return *this; }
    ContextBuilder& Outputs(std::vector<void*> values) { values_[1] = values; return *this; }
    // As a TilingParseContext, it takes the compiler's JSON and the platform, and gives the CompileInfo.
    std::shared_ptr<KernelRunContextHolder> BuildKernelRunContext()
    {
        const gert::KernelContext& set = owned_->context;
        ::ascemu::expect(!(set.tiling_ || set.workspaces_ || set.compile_info_ || set.platform_),
                         "TilingData, Workspace, CompileInfo and PlatformInfo are only for BuildTilingContext", "use Inputs and Outputs", "param-definition");
        auto owned = std::make_shared<::ascemu::OwnedContext>();
        owned->context.node_ = owned_->context.node_;
        owned->Share(*owned_);
        for (int side : {0, 1})
            for (void* value : values_[side]) owned->sides[side].tensors.push_back((gert::Tensor*)value);
        if (values_[0].size() > 0) owned->context.compile_json_ = (const char*)values_[0][0];
        if (values_[0].size() > 1) owned->context.platform_ = (fe::PlatFormInfos*)values_[0][1];
        if (values_[1].size() > 0) owned->context.compile_info_ = values_[1][0];
        return std::make_shared<KernelRunContextHolder>(KernelRunContextHolder{owned});
    }
    ContextBuilder& SetOpNameType(const std::string& name, const std::string& type)
    {
        owned_->context.node_.name_ = owned_->Keep(name);
        owned_->context.node_.type_ = owned_->Keep(type);
        return *this;
    }
    ContextBuilder& NodeIoNum(size_t inputs, size_t outputs)
    {
        owned_->sides[0].counts.assign(inputs, 1u);
        owned_->sides[1].counts.assign(outputs, 1u);
        counted_ = true;
        return *this;
    }
    ContextBuilder& IrInstanceNum(std::vector<uint32_t> counts)
    {
        ::ascemu::expect(counted_, "IrInstanceNum is called before NodeIoNum", "call NodeIoNum first", "param-definition");
        ::ascemu::expect(counts.size() == owned_->sides[0].counts.size(), "IrInstanceNum must list as many inputs as NodeIoNum declares",
                         "give each input a count, 0 for an absent one", "param-definition");
        owned_->sides[0].counts = counts;
        return *this;
    }
    ContextBuilder& AddInputTd(int32_t index, ge::DataType type, ge::Format origin, ge::Format storage, gert::StorageShape shape,
                               void* values = nullptr)
    {
        if (!values || (type != ge::DT_FLOAT16 && type != ge::DT_BF16)) return Input(index, type, origin, storage, shape, values);
        // These two types are given as floats. bfloat16 is cut, not rounded.
        std::vector<uint16_t> bits;
        for (int64_t i = 0; i < shape.GetStorageShape().GetShapeSize(); ++i) {
            half rounded = ((float*)values)[i];  // Not op::fp16_t: a namespace ::op would hide a test's ge::op.
            bits.push_back(type == ge::DT_BF16 ? ((uint32_t*)values)[i] >> 16 : *(uint16_t*)&rounded);
        }
        return Input(index, type, origin, storage, shape, bits.data());
    }
    ContextBuilder& AddInputTd(int32_t index, ge::DataType type, ge::Format origin, ge::Format storage, gert::StorageShape shape,
                               const std::string& path)
    {
        std::vector<char> values(ge::GetSizeInBytes(shape.GetStorageShape().GetShapeSize(), type));
        failed_ |= !std::ifstream(path, std::ios::binary).read(values.data(), values.size());
        return Input(index, type, origin, storage, shape, values.data());
    }
    ContextBuilder& AddOutputTd(int32_t index, ge::DataType type, ge::Format origin, ge::Format storage, gert::StorageShape shape)
    {
        return Place(true, index, {shape, {origin, storage, {}}, type});
    }
    // Attributes are found by their order, not by their names.
    ContextBuilder& AddAttr(const std::string& name, int64_t value) { return Attribute(name, value); }
    ContextBuilder& AddAttr(const std::string& name, bool value) { return Attribute(name, value); }
    ContextBuilder& AddAttr(const std::string& name, float value) { return Attribute(name, value); }
    ContextBuilder& AddAttr(const std::string& name, const std::string& value) { return Attribute(name, value); }
    ContextBuilder& AddAttr(const std::string& name, const std::vector<int64_t>& value) { return Attribute(name, value); }
    ContextBuilder& AddAttr(const std::string& name, const std::vector<bool>& value) { return Attribute(name, value); }
    ContextBuilder& AddAttr(const std::string& name, const std::vector<float>& value) { return Attribute(name, value); }
    ContextBuilder& AddAttr(const std::string& name, const std::vector<std::vector<int64_t>>& value) { return Attribute(name, value); }
    ContextBuilder& AddAttr(const std::string& name, const std::vector<std::string>& value) { return Attribute(name, value); }
    ContextBuilder& CompileInfo(void* info) { owned_->context.compile_info_ = info; return *this; }
    ContextBuilder& PlatformInfo(void* info) { owned_->context.platform_ = (fe::PlatFormInfos*)info; return *this; }
    ContextBuilder& AddPlatformInfo(const char* soc)
    {
        const fe::PlatFormInfos info(fe::PlatFormInfos::Copy(soc));
        return PlatformInfo(owned_->Keep(&info, sizeof(info)));
    }
    ContextBuilder& TilingData(void* data) { owned_->context.tiling_ = (gert::TilingData*)data; return *this; }
    ContextBuilder& Workspace(gert::ContinuousVector* sizes) { owned_->context.workspaces_ = sizes; return *this; }
    std::shared_ptr<KernelRunContextHolder> BuildTilingContext()
    {
        if (failed_) return nullptr;
        return std::make_shared<KernelRunContextHolder>(KernelRunContextHolder{owned_});
    }
private:
    template <class T> ContextBuilder& Attribute(const std::string& name, const T& value)
    {
        const bool is_new = std::find(names_.begin(), names_.end(), name) == names_.end();
        ::ascemu::expect(is_new, "AddAttr is called twice with one name", "add each attribute once, in the OpDef's order", "param-definition");
        names_.push_back(name);
        owned_->AddAttribute(value);
        return *this;
    }
    ContextBuilder& Input(int32_t index, ge::DataType type, ge::Format origin, ge::Format storage, gert::StorageShape shape, void* values)
    {
        const size_t size = ge::GetSizeInBytes(shape.GetStorageShape().GetShapeSize(), type);
        return Place(false, index, {shape, {origin, storage, {}}, gert::kOnHost, type, values ? owned_->Keep(values, size) : nullptr});
    }
    ContextBuilder& Place(bool is_output, int32_t index, const gert::Tensor& tensor)
    {
        int64_t declared = 0;
        for (uint32_t count : owned_->sides[is_output].counts) declared += count;
        const bool fits = 0 <= index && index < declared;
        ::ascemu::expect(fits && counted_, "a tensor's index is not among those that NodeIoNum and IrInstanceNum have declared",
                         "call both first", "param-definition");
        if (fits) owned_->Place(is_output, index, tensor);
        return *this;
    }
    std::vector<void*> values_[2];
    std::vector<std::string> names_;
    bool counted_ = false;
    std::shared_ptr<::ascemu::OwnedContext> owned_ = std::make_shared<::ascemu::OwnedContext>();
    bool failed_ = false;
};
}
