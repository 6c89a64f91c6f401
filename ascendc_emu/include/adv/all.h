// The high-level API of kernels. Its host side is adv/tiling.h.
#include "adv/activation.h"
#include "adv/filter.h"
#include "adv/generate.h"
#include "adv/hccl/context.h"
#include "adv/internals.h"
#include "adv/math.h"
#include "adv/matmul/cube_tiling.h"
#include "adv/normalization.h"
#include "adv/quantization.h"
#include "adv/reduce.h"
#include "adv/reshape.h"
#include "adv/softmax.h"
#include "adv/sort.h"
#include "adv/super_kernel.h"
#include "adv/transpose.h"

#if !__ADV_REGISTERS
namespace AscendC {
// The vendor's compile here, and do nothing.
__LACKING(runs_on, PhiloxRandom) __LACKING(runs_on, BitwiseAnd) __LACKING(runs_on, BitwiseNot) __LACKING(runs_on, BitwiseOr)
__LACKING(runs_on, BitwiseXor) __LACKING(runs_on, Clamp) __LACKING(runs_on, Fma) __LACKING(runs_on, Hypot)
__LACKING(runs_on, IsFinite) __LACKING(runs_on, IsInf) __LACKING(runs_on, IsNan) __LACKING(runs_on, LogicalAnd)
__LACKING(runs_on, LogicalAnds) __LACKING(runs_on, LogicalNot) __LACKING(runs_on, LogicalOr) __LACKING(runs_on, LogicalOrs)
__LACKING(runs_on, LogicalXor) __LACKING(runs_on, Rint) __LACKING(runs_on, SinCos) __LACKING(runs_on, Where)
__LACKING(runs_on, AntiQuantize) __LACKING(runs_on, Dequantize) __LACKING(runs_on, Quantize)
}
#endif
