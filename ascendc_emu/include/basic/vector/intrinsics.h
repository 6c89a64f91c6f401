// The compiler's own functions that operators most often call in place of the API. They take raw pointers.
#include "basic/vector/reduce.h"
#include "basic/vector/registers.h"

enum ub_addr8_t { VA0, VA1, VA2, VA3, VA4, VA5, VA6, VA7 };

inline void set_mask_count() { AscendC::SetMaskCount(); }
inline void set_mask_norm() { AscendC::SetMaskNorm(); }
inline void set_vector_mask(uint64_t high, uint64_t low) { AscendC::SetVectorMask<half>(high, low); }

#if __ASCEMU_ARCH__ != 3510
inline int64_t get_acc_val() { return AscendC::GetAccVal(); }
// The sum of each repeat. With `accumulates`, their total goes to the register of get_acc_val instead.
void vcadd(__ubuf__ half* dst, __ubuf__ half* src, uint8_t repeatTime, uint16_t dstRepStride, uint16_t srcBlkStride,
           uint16_t srcRepStride, bool accumulates);
void vcadd(__ubuf__ float* dst, __ubuf__ float* src, uint8_t repeatTime, uint16_t dstRepStride, uint16_t srcBlkStride,
           uint16_t srcRepStride, bool accumulates);
#endif
