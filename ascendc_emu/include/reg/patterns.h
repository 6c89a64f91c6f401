// The compiler's own names for the patterns of a mask, which the C API uses too.
#if __ASCEMU_ARCH__ == 3510
#include "reg/masks.h"

#define __PATTERN(name) constexpr std::integral_constant<AscendC::Reg::MaskPattern, AscendC::Reg::MaskPattern::name> PAT_##name = {};
__PATTERN(ALL) __PATTERN(ALLF) __PATTERN(H) __PATTERN(Q) __PATTERN(M3) __PATTERN(M4)
__PATTERN(VL1) __PATTERN(VL2) __PATTERN(VL3) __PATTERN(VL4) __PATTERN(VL8) __PATTERN(VL16)
__PATTERN(VL32) __PATTERN(VL64) __PATTERN(VL128)
#endif
