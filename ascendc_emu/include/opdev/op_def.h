// How a layer asks for one of a kernel's builds.
#include "opdev/fast_vector.h"
#include "operator/aclnn.h"
#include "operator/types.h"

namespace op {
enum CoreType { AI_CORE, AI_CPU, DVPP, NO_CALC };
enum class OpImplMode : uint32_t {
    IMPL_MODE_DEFAULT = 0x1, IMPL_MODE_HIGH_PERFORMANCE = 0x2, IMPL_MODE_HIGH_PRECISION = 0x4, IMPL_MODE_SUPER_PERFORMANCE = 0x8,
    IMPL_MODE_SUPPORT_OUT_OF_BOUND_INDEX = 0x10, IMPL_MODE_ENABLE_FLOAT32_EXECUTION = 0x20,
    IMPL_MODE_ENABLE_HI_FLOAT32_EXECUTION = 0x40, IMPL_MODE_KEEP_FP16 = 0x80, IMPL_MODE_RESERVED = 0xFFFFFFFF
};
enum class OpExecMode : uint32_t { OP_EXEC_MODE_DEFAULT, OP_EXEC_MODE_HF32, OP_EXEC_MODE_RESERVED = 0xFFFFFFFF };
}
