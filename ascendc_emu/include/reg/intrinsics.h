// The compiler's own spellings of the register functions that released operators call.
#include "reg/masks.h"
#include "reg/rearrange.h"
#include "reg/scope.h"
#include "reg/unaligned.h"

using vector_f16 = AscendC::Reg::RegTensor<half>;
using vector_bf16 = AscendC::Reg::RegTensor<bfloat16_t>;
using vector_f32 = AscendC::Reg::RegTensor<float>;
namespace AscendC {
namespace Reg {
template <class Element> struct TypeGet { using T = RegTensor<Element>; };
}
}

constexpr std::integral_constant<AscendC::Reg::MaskMergeMode, AscendC::Reg::MaskMergeMode::ZEROING> MODE_ZEROING = {};
constexpr std::integral_constant<AscendC::Reg::MaskMergeMode, AscendC::Reg::MaskMergeMode::MERGING> MODE_MERGING = {};
template <class U, class Mode> void vdup(U& dst, typename U::ActualT value, vector_bool mask, Mode)
{
    AscendC::Reg::Duplicate<typename U::ActualT, Mode::value>(dst, value, mask);
}

template <class T> void vstas(vector_align& rest, __ubuf__ T*& cursor, int32_t stride, __post_update)
{
    AscendC::Reg::StoreUnAlignPost(cursor, rest, stride);
}

template <AscendC::Reg::MemType src, AscendC::Reg::MemType dst> struct __barrier {};
#define __BARRIER(name, src, dst) constexpr __barrier<AscendC::Reg::MemType::src, AscendC::Reg::MemType::dst> name = {};
__BARRIER(VST_VLD, VEC_STORE, VEC_LOAD) __BARRIER(VLD_VST, VEC_LOAD, VEC_STORE) __BARRIER(VST_VST, VEC_STORE, VEC_STORE)
__BARRIER(VST_LD, VEC_STORE, SCALAR_LOAD) __BARRIER(VST_ST, VEC_STORE, SCALAR_STORE) __BARRIER(VLD_ST, VEC_LOAD, SCALAR_STORE)
__BARRIER(ST_VLD, SCALAR_STORE, VEC_LOAD) __BARRIER(ST_VST, SCALAR_STORE, VEC_STORE) __BARRIER(LD_VST, SCALAR_LOAD, VEC_STORE)
__BARRIER(VV_ALL, VEC_ALL, VEC_ALL) __BARRIER(VS_ALL, VEC_ALL, SCALAR_ALL) __BARRIER(SV_ALL, SCALAR_ALL, VEC_ALL)
template <AscendC::Reg::MemType src, AscendC::Reg::MemType dst> void mem_bar(__barrier<src, dst>) { AscendC::Reg::LocalMemBar<src, dst>(); }
