// Copies from L1 to the cube unit's buffers. What goes to L0B is loaded as its transpose would be to L0A.
#if __ASCEMU_ARCH__ == 3510
#include "tensor_api/atoms.h"

namespace AscendC {
namespace Te {
template <class T> struct Img2ColParams {
    uint16_t mExtension = 0;
    uint16_t kExtension = 0;
    uint8_t padList[4] = {0, 0, 0, 0};
    uint8_t strideW = 1;
    uint8_t strideH = 1;
    uint8_t filterW = 1;
    uint8_t filterH = 1;
    uint8_t dilationFilterW = 1;
    uint8_t dilationFilterH = 1;
    bool filterSizeW = false;
    bool filterSizeH = false;
    bool transpose = false;
    bool fMatrixCtrl = false;
    T padValue = 0;
};

namespace __te {
#define __GRID(space, name)                                                                                            \
    template <bool turns, class T>                                                                                     \
    void grid(space T* dst, __cbuf__ T* src, uint64_t mStart, uint64_t mStep, uint64_t kStep, uint64_t srcStride, uint64_t dstStride) \
    {                                                                                                                  \
        if constexpr (turns) name##_transpose(dst, src, mStart, 0, mStep, kStep, srcStride, dstStride);                \
        else name(dst, src, mStart, 0, mStep, kStep, srcStride, dstStride);                                            \
    }
__GRID(__ca__, asc_copy_l12l0a)
__GRID(__cb__, asc_copy_l12l0b)
#undef __GRID

// `to` is NZ, and so is `from` unless it `turns`.
template <bool turns, class P, class T> void loadFractals(P dst, __cbuf__ T* src, const Matrices& to, const Matrices& from)
{
    constexpr uint64_t c0 = C0_ELEMENT<T>, fractal = c0 * 16, shift = IsB4Type<T>;
    uint64_t dstStride = to.columns.step / fractal, srcStride = (turns ? from.rows.step : from.columns.step) / fractal;
    if constexpr (!turns) {
        grid<false>(dst, src, 0, to.rows.outer, to.count * to.columns.outer, srcStride, dstStride);
    } else {
        for (uint64_t at = 0; at < to.count; ++at, dst += to.step >> shift, src += from.step >> shift) {
            if constexpr (sizeof(T) > 1) {
                grid<true>(dst, src, 0, from.columns.outer, to.rows.count() / c0, srcStride, dstStride);
            } else if (int64_t(from.rows.count() - to.rows.count()) < 16) {
                grid<true>(dst, src, 0, to.columns.count() / 16, from.rows.outer, srcStride, dstStride);
            } else {
                // The squares that are turned reach past the last row, so each column of them overwrites what the one before spilt.
                for (uint64_t column = 0; column < to.columns.outer; ++column) {
                    if (column) asc_sync_pipe(PIPE_MTE1);
                    grid<true>(dst + (column * to.columns.step >> shift), src, column * c0 / 16, c0 / 16, from.rows.outer, srcStride, dstStride);
                }
            }
        }
    }
}
template <bool intoB, class D, class S> void load(const D& dst, const S& src)
{
    __TE_SAME_ELEMENTS
    if constexpr (form<D> == (intoB ? Form::zn : Form::nz) && (form<S> == Form::nz || form<S> == Form::zn)) {
        Matrices to = matricesOf(dst, intoB), from = matricesOf(src, intoB);
        requireSameBatch(to, from);
        loadFractals<form<D> != form<S>>(dst.Data().Get(), src.Data().Get(), to, from);
    } else {
        __TE_NO_SUCH_COPY;
    }
}

// The height and the width go into the fields of those names, as in the vendor's library.
template <class D, class S, class T> void loadWindows(const D& dst, const S& src, const Img2ColParams<T>& p)
{
    static_assert(form<D> == Form::nz, "the windows of a feature map go to L0A as NZ");
    requireOneImage(src);
    const auto& shape = src.layout_.shape_;
    asc_l13d_fmatrix_config map;
    map.l1_height = Te::Get<2>(shape), map.l1_width = Te::Get<3>(shape);
    map.padding_left_size = p.padList[0], map.padding_right_size = p.padList[1];
    map.padding_top_size = p.padList[2], map.padding_bottom_size = p.padList[3];
    asc_set_l13d_fmatrix(map);
    asc_set_l13d_padding(p.padValue);
    asc_load3d_v2_config repeat;
    repeat.config |= (p.mExtension + 15UL) / 16 << 32;
    asc_set_l13d_rpt(repeat);
    asc_copy_l12l0a(dst.Data().Get(), src.Data().Get(), p.kExtension, p.mExtension, 0, 0, p.strideW, p.strideH, p.filterW, p.filterH,
                    p.dilationFilterW, p.dilationFilterH, p.filterSizeW, p.filterSizeH, p.transpose, p.fMatrixCtrl,
                    Te::Get<1>(shape) * Te::Get<4>(shape));
}

template <bool intoB, class D, class S> void loadScales(const D& dst, const S& src)
{
    static_assert(form<D> == form<S> && form<D> == (intoB ? Form::nn : Form::zz), "scales are ZZ for the left factor, and NN for the right");
    Matrices to = matricesOf(dst, intoB), from = matricesOf(src, intoB);
    requireSameBatch(to, from);
    for (uint64_t at = 0; at < to.count; ++at) {
        uint64_t address = (uint64_t)dst.Data().Get() + at * to.step, pairs = to.columns.outer;
        auto source = src.Data().Get() + at * from.step;
        if constexpr (intoB) asc_copy_l12l0b_mx(address, source, 0, 0, to.rows.outer, pairs, from.rows.step / 32, pairs);
        else asc_copy_l12l0a_mx(address, source, 0, 0, to.rows.outer, pairs, from.rows.step / 32, pairs);
    }
}
}

struct CopyL12L0ATrait {};
__TE_TRAIT_DEFAULT(CopyL12L0A)
struct CopyL12L0A {
    using __default = CopyL12L0ATraitDefault;
    template <class P> using __params = P;
    template <class Trait, const Trait&, class D, class S, class T = int16_t>
    static void Copy(const D& dst, const S& src, const Img2ColParams<T>& params = {})
    {
        __TE_PLACES(CopyL12L0A, L1, L0A)
        if ASCEND_IS_AIC {
            if constexpr (__te::form<S> == __te::Form::nc1hwc0) __te::loadWindows(dst, src, params); else __te::load<false>(dst, src);
        }
    }
};
__TE_COPY(CopyL12L0B, L1, L0B, AIC) { __te::load<true>(dst, src); }
__TE_COPY(CopyL12L0ScaleA, L1, L0ScaleA, AIC) { __te::loadScales<false>(dst, src); }
__TE_COPY(CopyL12L0ScaleB, L1, L0ScaleB, AIC) { __te::loadScales<true>(dst, src); }

// A burst is a row or, in a batch, a matrix. The table is written in pairs of data blocks.
__TE_COPY(CopyL12BT, L1, BIAS, AIC)
{
    using namespace __te;
    using T = Element<D>;
    using U = Element<S>;
    static_assert(form<D> == Form::rows && form<S> == Form::rows, "a bias is ND");
    static_assert(__is_same<T, float> ? Std::is_one_of_v<U, half, bfloat16_t, float> : __is_same<T, int32_t> && __is_same<U, int32_t>,
                  "a bias is int32_t, or becomes float");
    Matrices to = matricesOf(dst), from = matricesOf(src);
    requireSameBatch(to, from);
    uint64_t count = isBatch<S> ? from.count : from.rows.outer, length = from.columns.outer * (isBatch<S> ? from.rows.outer : 1);
    uint64_t srcGap = ((isBatch<S> ? from.step : from.rows.step) - length) / C0_ELEMENT<U>;
    uint64_t dstGap = ((isBatch<S> ? to.step : to.rows.step) - length) / C0_ELEMENT<T>;
    asc_copy_l12bt((uint64_t)dst.Data().Get(), src.Data().Get(), sizeof(U) == 2, count, aligned(blocks(length * sizeof(U)), sizeof(U) / 2),
                   uint16_t(srcGap), uint16_t(aligned(dstGap, 2)));
}

// Whole strides are passed as gaps, as in the vendor's library, so only one row lands where its layout says.
__TE_COPY(CopyL12FB, L1, FIXBUF, AIC)
{
    using namespace __te;
    static_assert(form<D> == Form::rows && form<S> == Form::rows, "quantisation words are ND");
    static_assert(__is_same<Element<D>, uint64_t> && __is_same<Element<S>, uint64_t>, "quantisation words are uint64_t");
    Matrices to = matricesOf(dst), from = matricesOf(src);
    asc_copy_l12fb(dst.Data().Get(), src.Data().Get(), from.rows.outer, aligned(from.columns.outer, 16) / 8, blocks(from.rows.step * 8),
                   aligned(to.rows.step, 16) / 8);
}
}
}
#endif
