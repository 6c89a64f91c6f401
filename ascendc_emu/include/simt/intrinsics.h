// The compiler's own spellings of SIMT functions. The vendor's headers build the documented ones on these.
#include "simt/math.h"
#include "simt/warp.h"

#define __SPELLING(name) inline float __##name(float x) { return name(x); }
__SPELLING(expf) __SPELLING(logf) __SPELLING(floorf) __SPELLING(ceilf) __SPELLING(rintf) __SPELLING(roundf)
inline void __syncthreads() { asc_syncthreads(); }
inline void __threadfence() { asc_threadfence(); }
inline void __threadfence_block() { asc_threadfence_block(); }
template <class T> T __shfl(T value, int32_t lane, int32_t width = warpSize) { return asc_shfl(value, lane, width); }
