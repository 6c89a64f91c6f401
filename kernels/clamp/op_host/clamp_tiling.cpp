#include <cmath>
#include "log/log.h"
#include "register/op_impl_registry.h"
#include "tiling/platform/platform_ascendc.h"
#include "util/math_util.h"
#include "../op_kernel/clamp_tiling.h"

namespace optiling {
struct ClampCompileInfo {
    int64_t cores;
};

static ge::graphStatus Prepare(gert::TilingParseContext* context)
{
    const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    context->GetCompiledInfo<ClampCompileInfo>()->cores = platform.GetCoreNumAiv();
    return ge::GRAPH_SUCCESS;
}

static ge::graphStatus Tile(gert::TilingContext* context)
{
    ClampTiling* tiling = context->GetTilingData<ClampTiling>();
    OP_CHECK_NULL_WITH_CONTEXT(context, tiling);
    tiling->low = *context->GetAttrs()->GetFloat(0);
    tiling->high = *context->GetAttrs()->GetFloat(1);
    OP_CHECK_IF(tiling->low > tiling->high, OP_LOGE(context, "low (%g) is above high (%g)", tiling->low, tiling->high),
                return ge::GRAPH_FAILED);
    tiling->length = context->GetInputShape(0)->GetStorageShape().GetShapeSize();

    const int64_t tiles = Ops::Base::CeilDiv(tiling->length, CLAMP_TILE);
    const int64_t cores = context->GetCompileInfo<ClampCompileInfo>()->cores;
    context->SetBlockDim(tiles < cores ? tiles : cores);
    ASCENDC_TPL_SEL_PARAM(context, context->GetInputDesc(0)->GetDataType(), !std::isinf(tiling->high));
    return ge::GRAPH_SUCCESS;
}

IMPL_OP_OPTILING(Clamp).Tiling(Tile).TilingParse<ClampCompileInfo>(Prepare);
}
