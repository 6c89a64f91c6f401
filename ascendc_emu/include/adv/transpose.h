// Changes of layout: between ND and NZ with axes exchanged, and between the five-dimensional formats.
#include "adv/config.h"
#include "adv/declare.h"
#include "adv/tiling_data.h"
#include "basic/vector.h"
#include "rules.h"

namespace AscendC {
#define __TRANSPOSE(name)                                                  \
    __ADV_SCRATCHED((template <class T> __ADV_PAGE_USUAL                   \
                     [[documented_with(T, int8_t, uint8_t, int16_t, uint16_t, half, int32_t, uint32_t, float __ADV_NEWER(bfloat16_t))]] void name), \
                    (__ADV_T dst, __ADV_T src), (TransposeType kind, ConfusionTransposeTiling& tiling))
__TRANSPOSE(Transpose)
__TRANSPOSE(ConfusionTranspose)
#undef __TRANSPOSE

template <class T, class U> struct TransDataParams { T srcLayout; U dstLayout; };

namespace __adv {
struct Ncdhw { uint32_t n; uint32_t c; uint32_t d; uint32_t h; uint32_t w; };
template <class Shape> Ncdhw ToNcdhw(const Shape& shape) {
    return {uint32_t(Std::get<0>(shape)), uint32_t(Std::get<1>(shape)), uint32_t(Std::get<2>(shape)),
            uint32_t(Std::get<3>(shape)), uint32_t(Std::get<4>(shape))};
}
template <bool is_fractal, class Plain, class Blocked> Ncdhw Agreed(const Plain& plain, const Blocked& blocked) {
    static_assert(Std::tuple_size_v<Plain> == 5 && Std::tuple_size_v<Blocked> == (is_fractal ? 7 : 6),
                  "TransData takes 5 axes for NCDHW, 6 for NDC1HWC0 and 7 for FRACTAL_Z_3D");
    const Ncdhw s = ToNcdhw(plain), b = ToNcdhw(blocked);  // The first five axes of each.
    const uint32_t c1 = (s.c + 15) / 16;
    const bool agrees = is_fractal ? b.n == s.d && b.c == c1 && b.d == s.h && b.h == s.w && b.w == (s.n + 15) / 16
                                   : b.n == s.n && b.c == s.d && b.d == c1 && b.h == s.h && b.w == s.w;
    ::ascemu::expect(agrees && Std::get<5>(blocked) == 16, "the two shapes of TransData do not describe one tensor",
                     "C0 and N0 are 16, and C1 and N1 round up");
    return s;
}
template <const TransDataConfig& config, class Params> Ncdhw PlainShape(const Params& params) {
    constexpr bool is_fractal = config.srcFormat == DataFormat::FRACTAL_Z_3D || config.dstFormat == DataFormat::FRACTAL_Z_3D;
    if constexpr (config.srcFormat == DataFormat::NCDHW) return Agreed<is_fractal>(params.srcLayout.GetShape(), params.dstLayout.GetShape());
    else return Agreed<is_fractal>(params.dstLayout.GetShape(), params.srcLayout.GetShape());
}
constexpr bool Converts(DataFormat plain, DataFormat blocked) {
    return plain == DataFormat::NCDHW && (blocked == DataFormat::NDC1HWC0 || blocked == DataFormat::FRACTAL_Z_3D);
}
__ADV_UNCOUNTED((template <const TransDataConfig& config, class T> void TransData), __ADV_T dst, __ADV_T src, const Ncdhw& shape)
}

#define __TRANS_DATA                                                                                                 \
    template <const TransDataConfig& config, class T, class U, class S> [[supports(T, int16_t, uint16_t, half, bfloat16_t)]] \
    [[requires(__adv::Converts(config.srcFormat, config.dstFormat) || __adv::Converts(config.dstFormat, config.srcFormat), \
               "converts only between NCDHW and either NDC1HWC0 or FRACTAL_Z_3D")]] __ALSO_ON() void TransData
__TRANS_DATA(__ADV_T dst, __ADV_T src, __ADV_TMP, const TransDataParams<U, S>& params) {
    __adv::TransData<config>(dst, src, __adv::PlainShape<config>(params), tmp);
}
__TRANS_DATA(__ADV_T dst, __ADV_T src, const TransDataParams<U, S>& params) {
    __adv::TransData<config>(dst, src, __adv::PlainShape<config>(params));
}
#undef __TRANS_DATA
}
