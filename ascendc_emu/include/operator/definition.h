// An operator's prototype ("原型注册与管理"), and the registration of its functions.
// A setter with an empty body concerns the graph compiler, strided tensors or the packaging of binaries, and no result here.
#include "rules.h"
#include "operator/context.h"
#include "operator/graph_operator.h"
#include "operator/tiling_data.h"

// The real headers do this, and tiling code relies on it.
using std::make_shared;
using std::map;
using std::pair;
using std::string;
using std::to_string;
using std::unique_ptr;
using std::vector;

namespace gert {
using TilingFunction = ge::graphStatus (*)(TilingContext*);
using InferShapeFunction = ge::graphStatus (*)(InferShapeContext*);
using InferShapeRangeFunction = ge::graphStatus (*)(InferShapeRangeContext*);
using InferDataTypeFunction = ge::graphStatus (*)(InferDataTypeContext*);

enum TilingPlacement { TILING_ON_HOST, TILING_ON_AICPU };

class [[native]] OpImplRegisterV2 {
public:
    using TilingKernelFunc = TilingFunction;
    using InferShapeKernelFunc = InferShapeFunction;
    using InferDataTypeKernelFunc = InferDataTypeFunction;
    explicit OpImplRegisterV2(const char* name);
    using InferShapeRangeKernelFunc = InferShapeRangeFunction;
    using GenSimplifiedKeyKernelFunc = ge::graphStatus (*)(TilingContext*, char*);
    using KernelFunc = ge::graphStatus (*)(KernelContext*);
    // What the method of that name has registered for the operator, or null.
    template <class Function> static Function __Registered(const char* name, const char* method);
    OpImplRegisterV2& Tiling(TilingFunction function, size_t most_bytes = 2048);
    OpImplRegisterV2& InferShape(InferShapeFunction function);
    OpImplRegisterV2& InferDataType(InferDataTypeFunction function);
    template <class T> OpImplRegisterV2& TilingParse(ge::graphStatus (*function)(TilingParseContext*)) { return Parse(function, new T()); }
    template <class T> OpImplRegisterV2& TilingParse(ge::graphStatus (*function)(KernelContext*))
    {
        return Parse((ge::graphStatus (*)(TilingParseContext*))function, new T());
    }
    OpImplRegisterV2& InferOutDataTypeSameWithFirstInput() { return InferDataType(LikeFirstInput); }
    OpImplRegisterV2& InferShapeRange(InferShapeRangeFunction function);
    OpImplRegisterV2& GenSimplifiedKey(GenSimplifiedKeyKernelFunc function);
    // The values of every input can be read.
    OpImplRegisterV2& InputsDataDependency(std::initializer_list<int32_t>) { return *this; }
    OpImplRegisterV2& TilingInputsDataDependency(std::initializer_list<int32_t>) { return *this; }
    OpImplRegisterV2& TilingInputsDataDependency(std::initializer_list<int32_t>, std::initializer_list<TilingPlacement>) { return *this; }
    OpImplRegisterV2& HostInputs(std::initializer_list<int32_t>) { return *this; }
    OpImplRegisterV2& OutputShapeDependOnCompute(std::initializer_list<int32_t>) { return *this; }
    OpImplRegisterV2& NullableOutputs(std::initializer_list<int32_t>) { return *this; }
    // Only a graph's passes set such an attribute, and only a graph's nodes have it.
    template <class... Default> OpImplRegisterV2& PrivateAttr(const char*, const Default&...) { return *this; }
    template <class F> OpImplRegisterV2& InferFormat(F) { return *this; }
    template <class F> OpImplRegisterV2& CheckSupport(F) { return *this; }
    template <class F> OpImplRegisterV2& OpSelectFormat(F) { return *this; }
    template <class F> OpImplRegisterV2& OpExecuteFunc(F) { return *this; }
    template <class F> OpImplRegisterV2& CalcOpParam(F) { return *this; }
    template <class F> OpImplRegisterV2& GenerateTask(F) { return *this; }
    template <class F> OpImplRegisterV2& ExceptionDumpParseFunc(F) { return *this; }
private:
    static ge::graphStatus LikeFirstInput(InferDataTypeContext* context)
    {
        for (size_t i = 0; i < context->GetComputeNodeOutputNum(); ++i) context->SetOutputDataType(i, context->GetInputDataType(0));
        return ge::GRAPH_SUCCESS;
    }
    OpImplRegisterV2& Parse(ge::graphStatus (*function)(TilingParseContext*), void* info);
};
}

#define FUNC_CHECK_SUPPORTED "check_supported"
#define FUNC_OP_SELECT_FORMAT "op_select_format"
#define FUNC_GET_OP_SUPPORT_INFO "get_op_support_info"
#define FUNC_GET_SPECIFIC_INFO "get_op_specific_info"

// Only the graph compiler calls such functions.
namespace optiling {
using OP_CHECK_FUNC = ge::graphStatus (*)(const ge::Operator&, ge::AscendString&);
using PARAM_GENERALIZE_FUNC = ge::graphStatus (*)(const ge::Operator&, const ge::AscendString&, ge::AscendString&);
struct OpCheckFuncHelper {
    OpCheckFuncHelper(const ge::AscendString& kind, const ge::AscendString& type, OP_CHECK_FUNC function) {}
    OpCheckFuncHelper(const ge::AscendString& type, PARAM_GENERALIZE_FUNC function) {}
};
}

namespace ops {
enum Option { IGNORE, OPTIONAL, REQUIRED, DYNAMIC, VIRTUAL };
enum class FollowType : uint32_t { ALL, DTYPE, FORMAT, SHAPE, INVALID_TYPE };
enum class DependScope : uint32_t { ALL, TILING, INVALID_SCOPE };
enum class FormatCheckOption : uint32_t { DEFAULT, STRICT, MAX };
enum class CommentSection : uint32_t { CATEGORY, BRIEF, CONSTRAINTS, RESTRICTIONS, SEE, THIRDPARTYFWKCOMPAT };
enum class HcclServerType : uint32_t { AICPU, AICORE, CCU, MAX };
enum class ScalarType : uint32_t { UINT64, INT64, UINT32, INT32, UINT16, INT16, UINT8, INT8, FLOAT32, FLOAT16, INVALID_DTYPE = ~0u };

union ScalarNum {
    ScalarNum() : value_u64(0) {}
    explicit ScalarNum(uint64_t value) : value_u64(value) {}
    explicit ScalarNum(int64_t value) : value_i64(value) {}
    explicit ScalarNum(float value) : value_u64(0) { value_f32 = value; }
    uint64_t value_u64;
    int64_t value_i64;
    float value_f32;
};

struct ScalarVar {
    ScalarVar() {}
    template <class T> ScalarVar(ScalarType type, T number) : scalar_type(type)
    {
        scalar_num = __IsFloat() ? ScalarNum(float(number)) : ScalarNum(int64_t(number));
    }
    bool operator==(const ScalarVar& other) const { return scalar_type == other.scalar_type && scalar_num.value_u64 == other.scalar_num.value_u64; }
    bool __IsFloat() const { return scalar_type == ScalarType::FLOAT32 || scalar_type == ScalarType::FLOAT16; }
    ScalarType scalar_type = ScalarType::INVALID_DTYPE;
    ScalarNum scalar_num;
};

class [[native]] OpParamDef {
public:
    explicit OpParamDef(const char* name);
    OpParamDef& ParamType(Option option);
    OpParamDef& DataType(std::initializer_list<ge::DataType> types) { return Types(types.begin(), types.size(), false); }
    template <class List = std::vector<ge::DataType>> OpParamDef& DataType(const List& types) { return Types(types.data(), types.size(), false); }
    OpParamDef& DataTypeList(std::initializer_list<ge::DataType> types) { return Types(types.begin(), types.size(), true); }
    template <class List = std::vector<ge::DataType>> OpParamDef& DataTypeList(const List& types) { return Types(types.data(), types.size(), true); }
    OpParamDef& Format(std::initializer_list<ge::Format> formats) { return Formats(formats.begin(), formats.size(), false); }
    template <class List = std::vector<ge::Format>> OpParamDef& Format(const List& formats) { return Formats(formats.data(), formats.size(), false); }
    OpParamDef& FormatList(std::initializer_list<ge::Format> formats) { return Formats(formats.begin(), formats.size(), true); }
    template <class List = std::vector<ge::Format>> OpParamDef& FormatList(const List& formats) { return Formats(formats.data(), formats.size(), true); }
    OpParamDef& Follow(const char* name, FollowType what = FollowType::ALL);
    OpParamDef& ValueDepend(Option option, DependScope scope = DependScope::ALL);
    OpParamDef& Scalar();
    OpParamDef& ScalarList();
    OpParamDef& OutputShapeDependOnCompute();
    OpParamDef& InitValue(uint64_t value)
    {
        ::ascemu::expect(value == 0, "InitValue of a plain number takes only 0", "give it a ScalarVar");
        return InitValue(ScalarVar(ScalarType::UINT64, value));
    }
    OpParamDef& InitValue(const ScalarVar& value) { return Initial(0, value).Called("InitValue", 0); }
    OpParamDef& InitValue(const std::vector<ScalarVar>& by_dtype)
    {
        for (size_t at = 0; at < by_dtype.size(); ++at) Initial(at, by_dtype[at]);
        return Called("InitValue", by_dtype.size());
    }
    // A scalar is converted to the type that its list gives.
    OpParamDef& To(ge::DataType) { return Called("To", 0); }
    OpParamDef& To(const char*) { return Called("To", 0); }
    OpParamDef& UnknownShapeFormat(std::initializer_list<ge::Format> list) { return Called("UnknownShapeFormat", list.size()); }
    template <class List = std::vector<ge::Format>> OpParamDef& UnknownShapeFormat(const List& list) { return Called("UnknownShapeFormat", list.size()); }
    OpParamDef& FormatForBinQuery(std::initializer_list<ge::Format> list) { return Query("FormatForBinQuery", list.begin(), list.size()); }
    template <class List = std::vector<ge::Format>> OpParamDef& FormatForBinQuery(const List& list) { return Query("FormatForBinQuery", list.data(), list.size()); }
    OpParamDef& DataTypeForBinQuery(std::initializer_list<ge::DataType> list) { return Query("DataTypeForBinQuery", list.begin(), list.size()); }
    template <class List = std::vector<ge::DataType>> OpParamDef& DataTypeForBinQuery(const List& list) { return Query("DataTypeForBinQuery", list.data(), list.size()); }
    OpParamDef& AutoContiguous() { return *this; }
    OpParamDef& IgnoreContiguous() { return *this; }
    OpParamDef& Version(uint32_t version);
    OpParamDef& Comment(const char*) { return *this; }
private:
    OpParamDef& Types(const ge::DataType* values, size_t count, bool combined);
    OpParamDef& Formats(const ge::Format* values, size_t count, bool combined);
    OpParamDef& Initial(size_t at, const ScalarVar& value)
    {
        return value.__IsFloat() ? SetInitial(at, double(value.scalar_num.value_f32)) : SetInitial(at, value.scalar_num.value_i64);
    }
    template <class T> OpParamDef& SetInitial(size_t at, T value);
    OpParamDef& Query(const char* setter, const void* values, size_t count);
    OpParamDef& Called(const char* setter, size_t count);
};

class [[native]] OpAttrDef {
public:
    explicit OpAttrDef(const char* name);
    OpAttrDef& AttrType(Option option);
    OpAttrDef& Bool();
    OpAttrDef& Bool(bool value);
    OpAttrDef& Float();
    OpAttrDef& Float(float value);
    OpAttrDef& Int();
    OpAttrDef& Int(int64_t value);
    OpAttrDef& String();
    OpAttrDef& String(const char* value);
    OpAttrDef& ListBool();
    OpAttrDef& ListFloat();
    OpAttrDef& ListInt();
    OpAttrDef& ListListInt();
    template <class List = std::initializer_list<bool>> OpAttrDef& ListBool(const List& values) { return ListBool().Defaults<bool>(values); }
    template <class List = std::initializer_list<double>> OpAttrDef& ListFloat(const List& values) { return ListFloat().Defaults<double>(values); }
    template <class List = std::initializer_list<int64_t>> OpAttrDef& ListInt(const List& values) { return ListInt().Defaults<int64_t>(values); }
    template <class List = std::initializer_list<std::initializer_list<int64_t>>> OpAttrDef& ListListInt(const List& lists)
    {
        ListListInt().StartList(false);
        for (const auto& values : lists) {
            StartList(true);
            for (int64_t value : values) Append<int64_t>(value);
        }
        return *this;
    }
    bool IsRequired() const;
    ge::AscendString GetName() const { return Name(); }
    OpAttrDef& Version(uint32_t version);
    OpAttrDef& Comment(const char*) { return *this; }
private:
    const char* Name() const;
    void StartList(bool inner);
    template <class T> void Append(T value);
    template <class T, class List> OpAttrDef& Defaults(const List& values)
    {
        StartList(false);
        for (T value : values) Append<T>(value);
        return *this;
    }
};

class [[native]] OpAICoreConfig {
public:
    OpAICoreConfig();
    OpAICoreConfig(const char* soc);
    OpParamDef& Input(const char* name);
    OpParamDef& Output(const char* name);
    OpAICoreConfig& ExtendCfgInfo(const char* key, const char* value);
    OpAICoreConfig& DynamicCompileStaticFlag(bool) { return *this; }
    OpAICoreConfig& DynamicFormatFlag(bool) { return *this; }
    OpAICoreConfig& DynamicRankSupportFlag(bool) { return *this; }
    OpAICoreConfig& DynamicShapeSupportFlag(bool) { return *this; }
    OpAICoreConfig& NeedCheckSupportFlag(bool) { return *this; }
    OpAICoreConfig& PrecisionReduceFlag(bool) { return *this; }
};

class [[native]] OpAICoreDef {
public:
    OpAICoreDef& SetTiling(gert::TilingFunction function);
    OpAICoreDef& AddConfig(const char* soc) { return AddConfig(soc, OpAICoreConfig()); }
    OpAICoreDef& AddConfig(const char* soc, const OpAICoreConfig& config);
    // An AddConfig for the same chip comes before it.
    OpAICoreDef& __AddFallbackConfig(const char* soc, const OpAICoreConfig& config);
    OpAICoreDef& LaunchWithZeroEleOutputTensors(bool launches);
#define __CALLBACK(name, type)                                                                 \
    template <class F> OpAICoreDef& Set##name(F function) { return Keep(#name, (optiling::type)function); } \
    template <int = 0> optiling::type Get##name() { return Kept<optiling::type>(#name); }
    __CALLBACK(CheckSupport, OP_CHECK_FUNC)
    __CALLBACK(OpSelectFormat, OP_CHECK_FUNC)
    __CALLBACK(OpSupportInfo, OP_CHECK_FUNC)
    __CALLBACK(OpSpecInfo, OP_CHECK_FUNC)
    __CALLBACK(ParamGeneralize, PARAM_GENERALIZE_FUNC)
#undef __CALLBACK
    template <int = 0> gert::TilingFunction GetTiling() { return Kept<gert::TilingFunction>("Tiling"); }
    void __AddGroup(const char* name);
    void __ServeOn(const char* soc);
private:
    template <class F> OpAICoreDef& Keep(const char* method, F function);
    template <class F> F Kept(const char* method);
};

// How the operator runs on a CPU instead. Most settings have one documented value.
#define __FIXED(Def, setter, type, holds, shown)                                                                  \
    Def& setter(type value) { ::ascemu::expect(holds, #setter " is documented only for " shown, ""); return *this; }
#define __FIXED_TEXT(Def, setter, text) __FIXED(Def, setter, const char*, value && !::strcmp(value, text), #text)
#define __CPU_DEF(Def, engine, library)                                            \
    class Def {                                                                    \
    public:                                                                        \
        __FIXED_TEXT(Def, Engine, engine)                                          \
        __FIXED_TEXT(Def, OpKernelLib, library)                                    \
        __FIXED_TEXT(Def, ComputeCost, "100")                                      \
        __FIXED_TEXT(Def, FunctionName, "RunCpuKernel")                            \
        __FIXED(Def, FlagPartial, bool, !value, "false")                           \
        __FIXED(Def, FlagAsync, bool, !value, "false")                             \
        __FIXED(Def, UserDefined, bool, value, "true")                             \
        Def& KernelSo(const char*) { return *this; }                               \
        Def& ExtendCfgInfo(const char*, const char*) { return *this; }             \
    };
__CPU_DEF(OpAICPUDef, "DNN_VM_AICPU", "CUSTAICPUKernel")
__CPU_DEF(OpHostCPUDef, "DNN_VM_HOST_CPU", "CUSTHOSTCPUKernel")
#undef __FIXED
#undef __FIXED_TEXT
#undef __CPU_DEF

// An operator that names a group of devices is refused before it is compiled (operators/project.py).
struct OpMC2Def {
    OpMC2Def& HcclGroup(const char* name) { if (definition_) definition_->__AddGroup(name); return *this; }
    OpMC2Def& HcclGroup(const std::vector<const char*>& names) { for (const char* name : names) HcclGroup(name); return *this; }
    void HcclServerType(::ops::HcclServerType type, const char* soc = nullptr)
    {
        ::ascemu::expect(type < ::ops::HcclServerType::MAX, "HcclServerType takes AICPU, AICORE or CCU", "");
        if (definition_ && soc && *soc) definition_->__ServeOn(soc);
    }
    OpAICoreDef* definition_ = nullptr;
};

class OpDef {
public:
    explicit OpDef(const char* name) : definition_(Define(name)) { communication_.definition_ = definition_; }
    OpParamDef& Input(const char* name) { return Parameter(*definition_, name, false); }
    OpParamDef& Output(const char* name) { return Parameter(*definition_, name, true); }
    OpAttrDef& Attr(const char* name) { return Attribute(*definition_, name); }
    OpAICoreDef& AICore() { return *definition_; }
    OpDef& SetInferShape(gert::InferShapeFunction function) { Functions(*definition_).InferShape(function); return *this; }
    OpDef& SetInferDataType(gert::InferDataTypeFunction function) { Functions(*definition_).InferDataType(function); return *this; }
    OpDef& SetInferShapeRange(gert::InferShapeRangeFunction function) { Functions(*definition_).InferShapeRange(function); return *this; }
    OpAICPUDef& AICPU() { return cpu_; }
    OpHostCPUDef& HostCPU() { return host_; }
    OpMC2Def& MC2() { return communication_; }
    OpDef& Comment(CommentSection, const char*) { return *this; }
    OpDef& FormatMatchMode(FormatCheckOption) { return *this; }
    OpDef& EnableFallBack() { FallBack(*definition_); return *this; }
    // Reports the rules that only the whole definition can break.
    OpDef* __Checked() { Check(*definition_); return this; }
private:
    static OpAICoreDef* Define(const char* name);
    static OpParamDef& Parameter(OpAICoreDef& definition, const char* name, bool output);
    static OpAttrDef& Attribute(OpAICoreDef& definition, const char* name);
    static gert::OpImplRegisterV2& Functions(OpAICoreDef& definition);
    static void FallBack(OpAICoreDef& definition);
    static void Check(OpAICoreDef& definition);
    OpAICoreDef* definition_;
    OpAICPUDef cpu_;
    OpHostCPUDef host_;
    OpMC2Def communication_;
};
}

#define OP_ADD(name, ...) static ::ops::OpDef* __ascemu_operator_##name = static_cast<::ops::OpDef*>(new name(#name))->__Checked();

#define __ASCEMU_JOIN(left, right) left##right
#define __ASCEMU_REGISTRAR(number) __ASCEMU_JOIN(__ascemu_registrar_, number)
#define IMPL_OP(name) static ::gert::OpImplRegisterV2 __ASCEMU_REGISTRAR(__COUNTER__) = ::gert::OpImplRegisterV2(#name)
#define IMPL_OP_OPTILING(name) IMPL_OP(name)
#define IMPL_OP_INFERSHAPE(name) IMPL_OP(name)
#define DEVICE_IMPL_OP_OPTILING(name) IMPL_OP(name)
#define REGISTER_OP_AICORE_CONFIG(name, soc, make) \
    static ::ops::OpAICoreDef& __ASCEMU_REGISTRAR(__COUNTER__) = ::ops::OpDef(#name).AICore().__AddFallbackConfig(#soc, (make)())
