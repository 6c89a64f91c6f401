// total = the sum of the list xs, times weights, plus the optional bias. acc is increased in place by the value of step.
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {
BEGIN_TILING_DATA_DEF(Extent)
    TILING_DATA_FIELD_DEF(uint8_t, hasBias);
    TILING_DATA_FIELD_DEF(uint16_t, length);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(ExtentOp, Extent)

BEGIN_TILING_DATA_DEF(SumTiling)
    TILING_DATA_FIELD_DEF(uint8_t, count);
    TILING_DATA_FIELD_DEF_STRUCT(Extent, extent);
    TILING_DATA_FIELD_DEF_ARR(int16_t, 3, weights);
    TILING_DATA_FIELD_DEF(int64_t, step);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(GatherSum, SumTiling)

static ge::graphStatus Tile(gert::TilingContext* context)
{
    const gert::RuntimeAttrs* attrs = context->GetAttrs();
    const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    printf("%s %d %g %u\n", attrs->GetStr(1), *attrs->GetBool(2), attrs->GetListFloat(3)->GetData()[1], platform.GetCoreNumAiv());
    SumTiling tiling;
    tiling.set_count(context->GetIrInputInstanceInfo(0)->GetInstanceNum());
    tiling.extent.set_hasBias(context->GetOptionalInputShape(1) != nullptr);
    tiling.extent.set_length(context->GetDynamicInputShape(0, 0)->GetStorageShape().GetShapeSize());
    for (size_t i = 0; i < attrs->GetListInt(0)->GetSize(); ++i) tiling.get_weights()[i] = attrs->GetListInt(0)->GetData()[i];
    tiling.set_step(*context->GetRequiredInputTensor(3)->GetData<int64_t>());
    tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
    context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());
    context->GetWorkspaceSizes(1)[0] = platform.GetLibApiWorkSpaceSize() + 64;
    context->SetTilingKey(*attrs->GetInt(4));
    return context->SetBlockDim(1);
}
}

namespace ops {
struct GatherSum : OpDef {
    explicit GatherSum(const char* name) : OpDef(name)
    {
        const std::vector<ge::DataType> types = {ge::DT_INT32, ge::DT_INT16};
        Input("xs").ParamType(DYNAMIC).DataType(types).FormatList({ge::FORMAT_ND});
        Input("bias").ParamType(OPTIONAL).Follow("xs");
        Input("acc").DataType(types);
        Input("step").DataTypeList({ge::DT_INT64}).ValueDepend(REQUIRED);
        Output("total").DataTypeList({ge::DT_INT32, ge::DT_INT64});
        Output("acc").DataType(types);
        Attr("weights").AttrType(OPTIONAL).ListInt({1, 1, 1});
        Attr("label").AttrType(OPTIONAL).String("plain");
        Attr("flag").AttrType(OPTIONAL).Bool(false);
        Attr("levels").AttrType(OPTIONAL).ListFloat({0.5, 1.5});
        Attr("key").AttrType(OPTIONAL).Int(3);
        SetInferDataType([](gert::InferDataTypeContext* context) { return context->SetOutputDataType(0, ge::DT_INT64); });
        AICore().SetTiling(optiling::Tile).AddConfig("kirin9030").AddConfig("ascend310b");
    }
};
OP_ADD(GatherSum);
}
