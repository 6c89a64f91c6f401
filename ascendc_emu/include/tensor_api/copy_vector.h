// Copies to and from the UB. They keep the pattern, and move each run of neighbouring elements as a burst.
#if __ASCEMU_ARCH__ == 3510
#include "tensor_api/atoms.h"

namespace AscendC {
namespace Te {
namespace __te {
// In bytes, from start to start. `room` is the length of a run of the destination.
struct Bursts {
    uint64_t count;
    uint64_t length;
    uint64_t room;
    uint64_t dstStride;
    uint64_t srcStride;
};
template <class D, class S> Bursts burstsOf(const D& dst, const S& src)
{
    using T = Element<S>;
    __TE_SAME_ELEMENTS
    if constexpr (form<D> != form<S> || form<S> > Form::zn || isBatch<S>) __TE_NO_SUCH_COPY;
    // Seen so, a run is a column, or a column of fractals.
    constexpr bool turns = form<S> == Form::rows || form<S> == Form::zn;
    Matrices to = matricesOf(dst, turns), from = matricesOf(src, turns);
    return {from.columns.outer, bytes<T>(from.rows.count() * from.columns.inner), bytes<T>(to.rows.count() * to.columns.inner),
            bytes<T>(to.columns.step), bytes<T>(from.columns.step)};
}
}

#define __BY_BLOCKS(name, ...)                                                                                     \
    __te::Bursts b = __te::burstsOf(dst, src);                                                                     \
    name(dst.Data().Get(), src.Data().Get() __VA_OPT__(,) __VA_ARGS__, b.count, __te::blocks(b.length),            \
         __te::blocks(b.srcStride - b.length), __te::blocks(b.dstStride - b.length));
__TE_COPY(CopyL12UB, L1, UB, AIC) { __BY_BLOCKS(asc_copy_l12ub, false) }
__TE_COPY(CopyUB2L1, UB, L1, AIV) { __BY_BLOCKS(asc_copy_ub2l1) }
#undef __BY_BLOCKS

// Whole strides are passed as gaps, as in the vendor's library, so only one run lands where its layout says.
__TE_COPY(CopyUB2UB, UB, UB, AIV)
{
    __te::Bursts b = __te::burstsOf(dst, src);
    asc_copy_ub2ub(dst.Data().Get(), src.Data().Get(), b.count, b.length / 32, b.srcStride / 32, b.dstStride / 32);
}

__TE_COPY(CopyGM2UB, GM, UB, AIV)
{
    using T = __te::Bits<__te::Element<S>>;
    __te::Bursts b = __te::burstsOf(dst, src);
    asc_copy_gm2ub_align((__ubuf__ T*)dst.Data().Get(), (__gm__ T*)src.Data().Get(), b.count, b.length, 0, 0, false, 0, b.srcStride, b.dstStride);
}
__TE_COPY(CopyUB2GM, UB, GM, AIV)
{
    using T = __te::Bits<__te::Element<S>>;
    __te::Bursts b = __te::burstsOf(dst, src);
    asc_copy_ub2gm_align((__gm__ T*)dst.Data().Get(), (__ubuf__ T*)src.Data().Get(), b.count, Std::min(b.length, b.room), 0, b.dstStride, b.srcStride);
}
}
}
#endif
