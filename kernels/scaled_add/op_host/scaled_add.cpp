// z = x + alpha * y, in the style of an msopgen project: one host file, and tiling data defined by macros.
#include "scaled_add_tiling.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {
constexpr uint32_t TILE = 2048;
constexpr uint64_t PLAIN_SUM = 1;
constexpr uint64_t SCALED_SUM = 2;

static ge::graphStatus Tile(gert::TilingContext* context)
{
    const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
    if (shape != context->GetInputShape(1)->GetStorageShape()) {
        return ge::GRAPH_FAILED;
    }
    const uint64_t length = shape.GetShapeSize();
    const uint64_t cores = platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCoreNumAiv();
    const uint64_t tiles = (length + TILE - 1) / TILE;
    const uint64_t tilesPerBlock = (tiles + cores - 1) / cores;
    const float alpha = *context->GetAttrs()->GetFloat(0);

    ScaledAddTiling tiling;
    tiling.set_length(length);
    tiling.set_perBlock(tilesPerBlock * TILE);
    tiling.set_tile(TILE);
    tiling.set_alpha(alpha);
    gert::TilingData* raw = context->GetRawTilingData();
    tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
    raw->SetDataSize(tiling.GetDataSize());
    context->SetBlockDim((tiles + tilesPerBlock - 1) / tilesPerBlock);
    context->SetTilingKey(alpha == 1.0f ? PLAIN_SUM : SCALED_SUM);
    return ge::GRAPH_SUCCESS;
}
}

namespace ops {
static ge::graphStatus InferShape(gert::InferShapeContext* context)
{
    *context->GetOutputShape(0) = *context->GetInputShape(0);
    return ge::GRAPH_SUCCESS;
}

class ScaledAdd : public OpDef {
public:
    explicit ScaledAdd(const char* name) : OpDef(name)
    {
        Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT16, ge::DT_FLOAT}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
        Input("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT16, ge::DT_FLOAT}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
        Output("z").ParamType(REQUIRED).DataType({ge::DT_FLOAT16, ge::DT_FLOAT}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
        Attr("alpha").AttrType(OPTIONAL).Float(1.0f);
        SetInferShape(InferShape);
        AICore().SetTiling(optiling::Tile).AddConfig("ascend910b").AddConfig("ascend950");
    }
};

OP_ADD(ScaledAdd);
}
