// What host and kernel share: a plain struct, and the kernel's template arguments, which make up the tiling key.
#pragma once
#include <cstdint>
#include "ascendc/host_api/tiling/template_argument.h"

constexpr int64_t CLAMP_TILE = 4096;

struct ClampTiling {
    int64_t length;
    float low;
    float high;
};

ASCENDC_TPL_ARGS_DECL(Clamp,
    ASCENDC_TPL_DATATYPE_DECL(T, C_DT_FLOAT16, C_DT_FLOAT, C_DT_INT32, ASCENDC_TPL_INPUT(0)),
    ASCENDC_TPL_BOOL_DECL(HAS_HIGH, 0, 1));

ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(
    ASCENDC_TPL_DATATYPE_SEL(T, C_DT_FLOAT16, C_DT_FLOAT, C_DT_INT32),
    ASCENDC_TPL_BOOL_SEL(HAS_HIGH, 0, 1)));
