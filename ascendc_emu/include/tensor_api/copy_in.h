// Copies from GM to L1. A form that is the transpose of another is copied as that one, with its axes swapped.
#if __ASCEMU_ARCH__ == 3510
#include "tensor_api/atoms.h"

namespace AscendC {
namespace Te {
namespace __te {
// Lengths and strides count bytes here, but those of a destination in fractals count data blocks.
template <class T> void burstsIn(__cbuf__ void* dst, __gm__ void* src, uint64_t count, uint64_t length, uint64_t dstStride, uint64_t srcStride)
{
    asc_copy_gm2l1_align((__cbuf__ T*)dst, (__gm__ T*)src, count, length, 0, 0, true, 0, srcStride, dstStride);
}
struct Fractals {
    uint64_t matrices;
    uint64_t rows;
    uint64_t columns;
    uint64_t srcStride;
    uint64_t srcMatrixStride;
    uint64_t dstStride;
    uint64_t dstMatrixStride;
};
template <class T> void fractalsIn(__cbuf__ void* dst, __gm__ void* src, bool fromColumns, const Fractals& f)
{
    asc_set_gm2l1_nz_para(uint16_t(f.matrices) | 1UL << 16 | uint64_t(uint16_t(f.dstStride)) << 32 | f.dstMatrixStride << 48);
    if (fromColumns) asc_copy_gm2l1_dn2nz((__cbuf__ T*)dst, (__gm__ T*)src, f.srcStride, 0, f.rows, f.columns, f.srcMatrixStride, false);
    else asc_copy_gm2l1_nd2nz((__cbuf__ T*)dst, (__gm__ T*)src, f.srcStride, 0, f.rows, f.columns, f.srcMatrixStride, false);
}

// Each matrix of a batch is taken to be dense, and so is a single row or column.
template <class T> void rowsIn(__cbuf__ T* dst, __gm__ T* src, const Matrices& to, const Matrices& from, bool isBatch)
{
    uint64_t rows = from.rows.outer, columns = from.columns.outer, whole = bytes<T>(rows * columns);
    bool dense = rows == 1 || columns == 1 || (from.rows.step == columns && to.rows.step == columns && to.columns.outer == columns);
    if (isBatch) burstsIn<Bits<T>>(dst, src, from.count, whole, bytes<T>(to.step), bytes<T>(from.step));
    else if (dense) burstsIn<Bits<T>>(dst, src, 1, whole, whole, 0);
    else burstsIn<Bits<T>>(dst, src, rows, bytes<T>(columns), bytes<T>(to.rows.step), bytes<T>(from.rows.step));
}
template <class T> void plainToNz(__cbuf__ T* dst, __gm__ T* src, const Matrices& to, const Matrices& from, bool fromColumns)
{
    uint64_t stride = bytes<T>(fromColumns ? from.columns.step : from.rows.step);
    fractalsIn<Bits<T>>(dst, src, fromColumns, {from.count, from.rows.outer, from.columns.outer >> IsB4Type<T>, stride, bytes<T>(from.step),
                                                to.columns.step / C0_ELEMENT<T>, to.step / C0_ELEMENT<T>});
}
template <class T> void nzToNz(__cbuf__ T* dst, __gm__ T* src, const Matrices& to, const Matrices& from)
{
    burstsIn<Bits<T>>(dst, src, from.count * from.columns.outer, from.rows.count() * 32, bytes<T>(to.columns.step), bytes<T>(from.columns.step));
}
// A pair of scales is one element of 16 bits. Seen so, ZZ is the NZ form of the transpose.
inline void scalesToZz(__cbuf__ void* dst, __gm__ void* src, const Matrices& to, const Matrices& from)
{
    bool byRows = from.columns.inner == 1;
    fractalsIn<uint16_t>(dst, src, byRows, {from.count, from.columns.count() / 2, from.rows.outer, byRows ? from.rows.step : from.columns.step,
                                            from.step, to.rows.step / 32, to.step / 32});
}
template <class T> void zzToZz(__cbuf__ T* dst, __gm__ T* src, const Matrices& to, const Matrices& from)
{
    for (uint64_t at = 0; at < from.count; ++at) {
        burstsIn<uint16_t>(dst + at * to.step, src + at * from.step, from.rows.outer, from.columns.count() * from.rows.inner, to.rows.step, from.rows.step);
    }
}

// One image. Each of its lines is a matrix of pixels by channels.
template <class T, class D, class S> void featureMapIn(const D& dst, const S& src)
{
    const auto& to = dst.layout_;
    const auto& from = src.layout_;
    uint64_t height = Te::Get<2>(to.shape_), width = Te::Get<3>(to.shape_);
    uint64_t outer = bytes<T>(Te::Get<1>(from.stride_)), middle = bytes<T>(Te::Get<2>(from.stride_));
    uint64_t first = Te::Get<1>(from.shape_), second = Te::Get<2>(from.shape_), third = Te::Get<3>(from.shape_);
    requireOneImage(src);
    constexpr bool channelsLast = form<S> == Form::nhwc;
    __ADVICE(height == (channelsLast ? first : second) && width == (channelsLast ? second : third) && to.Size() == from.Size(), "param-range",
             "the two feature maps differ in H, W or C, which is C1 * C0");
    if constexpr (channelsLast) {
        fractalsIn<Bits<T>>(dst.Data().Get(), src.Data().Get(), false, {first, second, third >> IsB4Type<T>, middle, outer, height * width, width});
    } else if constexpr (form<S> == Form::nchw) {
        fractalsIn<Bits<T>>(dst.Data().Get(), src.Data().Get(), true, {second, third, first >> IsB4Type<T>, outer, middle, height * width, width});
    } else {
        uint64_t planes = Te::Get<1>(to.shape_), plane = bytes<T>(Te::Get<1>(to.stride_)), line = bytes<T>(Te::Get<2>(to.stride_));
        if (middle == line) return burstsIn<Bits<T>>(dst.Data().Get(), src.Data().Get(), planes, plane, plane, outer);
        for (uint64_t at = 0; at < height; ++at) {
            burstsIn<Bits<T>>((__cbuf__ uint8_t*)dst.Data().Get() + at * line, (__gm__ uint8_t*)src.Data().Get() + at * middle, planes, line, plane, outer);
        }
    }
}
}

__TE_COPY(CopyGM2L1, GM, L1, AIC)
{
    using namespace __te;
    using T = Element<S>;
    __TE_SAME_ELEMENTS
    constexpr Form to = form<D>, from = form<S>;
    constexpr bool turns = to == Form::zn || to == Form::nn;
    if constexpr (to == Form::nc1hwc0 && from >= Form::nchw && from <= Form::nc1hwc0) {
        featureMapIn<T>(dst, src);
    } else {
        Matrices target = matricesOf(dst, turns), source = matricesOf(src, turns);
        __RULE(source.count <= 4095, "param-range", "a batch has at most 4095 matrices");
        if constexpr (to == Form::rows && __is_same<GetLayoutPattern<typename D::layoutType>, GetLayoutPattern<typename S::layoutType>>) {
            rowsIn<T>(dst.Data().Get(), src.Data().Get(), target, source, isBatch<S>);
        } else if constexpr ((to == Form::nz || to == Form::zn) && from == to) {
            nzToNz<T>(dst.Data().Get(), src.Data().Get(), target, source);
        } else if constexpr ((to == Form::nz || to == Form::zn) && from <= Form::columns) {
            constexpr bool fromColumns = (from == Form::columns) != turns;
            static_assert(sizeof(T) <= 4 && !(fromColumns && IsB4Type<T>), "elements of this size cannot be put into fractals this way");
            plainToNz<T>(dst.Data().Get(), src.Data().Get(), target, source, fromColumns);
        } else if constexpr (to == Form::zz || to == Form::nn) {
            static_assert(__is_same<T, fp8_e8m0_t>, "only scales of fp8_e8m0_t are copied to ZZ and NN");
            constexpr bool fits = turns ? from == Form::scaleB || from == Form::scaleBTurned : from == Form::scaleA || from == Form::scaleATurned;
            if constexpr (from == to) zzToZz<T>(dst.Data().Get(), src.Data().Get(), target, source);
            else if constexpr (fits) scalesToZz(dst.Data().Get(), src.Data().Get(), target, source);
            else __TE_NO_SUCH_COPY;
        } else {
            __TE_NO_SUCH_COPY;
        }
    }
}
}
}
#endif
