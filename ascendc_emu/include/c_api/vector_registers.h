// Computing in the registers of 3510. A row names the function of Reg:: that it is.
#if __ASCEMU_ARCH__ == 3510
#include "c_api/raw.h"
#include "reg/all.h"

namespace __asc {
namespace R = AscendC::Reg;
template <class T> using Vector = R::RegTensor<T>;
}
#define __ASC_REGISTER(T) using vector_##T = __asc::Vector<T>;
__ASC_REGISTER(int8_t) __ASC_REGISTER(uint8_t) __ASC_REGISTER(int16_t) __ASC_REGISTER(uint16_t)
__ASC_REGISTER(int32_t) __ASC_REGISTER(uint32_t) __ASC_REGISTER(int64_t) __ASC_REGISTER(uint64_t)
__ASC_REGISTER(half) __ASC_REGISTER(float) __ASC_REGISTER(bfloat16_t) __ASC_REGISTER(hifloat8_t)
__ASC_REGISTER(fp8_e4m3fn_t) __ASC_REGISTER(fp8_e5m2_t) __ASC_REGISTER(fp8_e8m0_t)
__ASC_REGISTER(int4x2_t) __ASC_REGISTER(fp4x2_e2m1_t) __ASC_REGISTER(fp4x2_e1m2_t)
using vector_load_unalign = vector_align;
using vector_store_unalign = vector_align;
using addr_reg = vector_address;
using iter_reg = vector_address;

// Sources are taken by reference, which saves copying them, and Reg:: only reads them.
#define __IN(T) const __asc::Vector<T>&
#define __OUT(T) __asc::Vector<T>&
#define __MASK const vector_bool&
#define __READ(name) const_cast<std::remove_const_t<std::remove_reference_t<decltype(name)>>&>(name)

// The element types that the vendor declares functions for.
#define __V_FLOATS half, float
#define __V_ALL_FLOATS __V_FLOATS, bfloat16_t
#define __V_WORDS int32_t, uint32_t
#define __V_WIDE_INTEGERS int16_t, uint16_t, __V_WORDS
#define __V_INTEGERS __B8, __V_WIDE_INTEGERS
#define __V_SIGNED_NUMBERS __V_FLOATS, int8_t, int16_t, int32_t
#define __V_NUMBERS __V_INTEGERS, __V_ALL_FLOATS
#define __V_FP8 fp8_e4m3fn_t, fp8_e5m2_t
#define __V_MOVABLE __V_NUMBERS, __V_FP8, fp8_e8m0_t, hifloat8_t
#define __V_OF(...) [[supports(T, __VA_ARGS__)]]
// U is the type of a source, and T that of the result.
#define __V_OF_PAIRS(...) [[supports(AscendC::FromTo<U, T>, __VA_ARGS__)]]
#define __V_TO(from, to) AscendC::FromTo<from, to>

#define __ASC_MASK_WEAVE(name, Reg, T)                                                                            \
    void name(vector_bool& dst0, vector_bool& dst1, vector_bool src0, vector_bool src1) {                         \
        __asc::R::Reg<T>(dst0, dst1, src0, src1);                                                                 \
    }
#define __ASC_MASKS(width, T)                                                                                     \
    template <class P> vector_bool asc_create_mask_##width(P pat_mode) { return __asc::R::CreateMask<T, P::value>(); } \
    vector_bool asc_update_mask_##width(uint32_t& value) { return __asc::R::UpdateMask<T>(value); }               \
    __ASC_MASK_WEAVE(asc_intlv_##width, MaskInterleave, T) __ASC_MASK_WEAVE(asc_deintlv_##width, MaskDeInterleave, T)
__ASC_MASKS(b8, uint8_t)
__ASC_MASKS(b16, uint16_t)
__ASC_MASKS(b32, uint32_t)
vector_bool asc_get_mask_spr_b16() { return __asc::R::MoveMask<uint16_t>(); }
vector_bool asc_get_mask_spr_b32() { return __asc::R::MoveMask<uint32_t>(); }

#define __ASC_LOGIC(name, Reg) \
    void name(vector_bool& dst, vector_bool src0, vector_bool src1, vector_bool mask) { __asc::R::Reg(dst, src0, src1, mask); }
__ASC_LOGIC(asc_and, MaskAnd)
__ASC_LOGIC(asc_or, MaskOr)
__ASC_LOGIC(asc_xor, MaskXor)
__ASC_LOGIC(asc_select, MaskSel)
void asc_not(vector_bool& dst, vector_bool src, vector_bool mask) { __asc::R::MaskNot(dst, src, mask); }
void asc_copy(vector_bool& dst, vector_bool src, vector_bool mask) { __asc::R::MaskMov(dst, src, mask); }
void asc_copy(vector_bool& dst, vector_bool src) { dst = src; }
namespace __asc {
template <int16_t at, class T> void part_to_mask(vector_bool& dst, __IN(T) src, int16_t part) {
    if (part == at) R::MaskGenWithRegTensor<T, at>(dst, __READ(src));
    else if constexpr (at > 0) part_to_mask<at - 1>(dst, src, part);
    else __rule_broken(true, "param-range", "asc_copy: part must be below the bits of an element");
}
}
template <class T> [[supports(T, uint16_t, uint32_t)]] void asc_copy(vector_bool& dst, __IN(T) src, int16_t part) {
    __asc::part_to_mask<8 * sizeof(T) - 1>(dst, src, part);
}

#define __ASC_ONE_REGISTER(name, types, ...) \
    template <class T> __V_OF types void name(__OUT(T) dst, __IN(T) src, __MASK mask) { __asc::R::__VA_ARGS__(dst, __READ(src), __READ(mask)); }
__ASC_ONE_REGISTER(asc_abs, (__V_SIGNED_NUMBERS), Abs)
__ASC_ONE_REGISTER(asc_neg, (__V_SIGNED_NUMBERS), Neg)
__ASC_ONE_REGISTER(asc_not, (__V_INTEGERS, __V_FLOATS), Not)
__ASC_ONE_REGISTER(asc_relu, (__V_FLOATS, int32_t), Relu)
__ASC_ONE_REGISTER(asc_exp, (__V_FLOATS), Exp)
__ASC_ONE_REGISTER(asc_ln, (__V_FLOATS), Ln)
__ASC_ONE_REGISTER(asc_sqrt, (__V_FLOATS), Sqrt)
__ASC_ONE_REGISTER(asc_copy, (__V_NUMBERS), Move)
__ASC_ONE_REGISTER(asc_duplicate, (__V_NUMBERS, __V_FP8), Duplicate)
__ASC_ONE_REGISTER(asc_rint, (__V_ALL_FLOATS), Truncate<T, AscendC::RoundMode::CAST_RINT>)
__ASC_ONE_REGISTER(asc_round, (__V_ALL_FLOATS), Truncate<T, AscendC::RoundMode::CAST_ROUND>)
__ASC_ONE_REGISTER(asc_floor, (__V_ALL_FLOATS), Truncate<T, AscendC::RoundMode::CAST_FLOOR>)
__ASC_ONE_REGISTER(asc_ceil, (__V_ALL_FLOATS), Truncate<T, AscendC::RoundMode::CAST_CEIL>)
__ASC_ONE_REGISTER(asc_trunc, (__V_ALL_FLOATS), Truncate<T, AscendC::RoundMode::CAST_TRUNC>)
__ASC_ONE_REGISTER(asc_reduce_max, (__V_WIDE_INTEGERS, __V_FLOATS), ReduceMax)
__ASC_ONE_REGISTER(asc_reduce_min, (__V_WIDE_INTEGERS, __V_FLOATS), ReduceMin)
__ASC_ONE_REGISTER(asc_reduce_max_datablock, (__V_WIDE_INTEGERS, __V_FLOATS), ReduceMaxWithDataBlock)
__ASC_ONE_REGISTER(asc_reduce_min_datablock, (__V_WIDE_INTEGERS, __V_FLOATS), ReduceMinWithDataBlock)
__ASC_ONE_REGISTER(asc_pair_reduce_sum, (__V_FLOATS), PairReduceSum)
__ASC_ONE_REGISTER(asc_squeeze, (__V_MOVABLE), __SqueezeBits)
__ASC_ONE_REGISTER(asc_squeeze_v2, (__V_MOVABLE), __SqueezeBits<T, __asc::R::GatherMaskMode::STORE_REG>)
__ASC_ONE_REGISTER(asc_squeeze_with_status, (__V_MOVABLE), __SqueezeBits<T, __asc::R::GatherMaskMode::STORE_REG>)
template <class T> __V_OF(__V_INTEGERS) void asc_unsqueeze(__OUT(T) dst, __MASK mask) { __asc::R::Unsqueeze(dst, __READ(mask)); }
void asc_clear_ar_spr() { AscendC::ClearSpr<AscendC::SpecialPurposeReg::AR>(); }
int64_t asc_get_ar_spr() { return AscendC::GetSpr<AscendC::SpecialPurposeReg::AR>(); }
int64_t asc_get_squeeze_status() { return asc_get_ar_spr(); }

#define __ASC_WIDENING(name, pairs, ...) \
    template <class T, class U> __V_OF_PAIRS pairs void name(__OUT(T) dst, __IN(U) src, __MASK mask) { __asc::R::__VA_ARGS__(dst, __READ(src), __READ(mask)); }
#define __V_SUMS (__V_TO(half, half), __V_TO(float, float), __V_TO(int32_t, int32_t), __V_TO(uint32_t, uint32_t), __V_TO(int16_t, int32_t), __V_TO(uint16_t, uint32_t))
__ASC_WIDENING(asc_reduce_sum, __V_SUMS, ReduceSum)
__ASC_WIDENING(asc_reduce_sum_datablock, __V_SUMS, ReduceDataBlock)
#define __ASC_HISTOGRAM(kind, bin, KIND) \
    __ASC_WIDENING(asc_##kind##_histogram_bin##bin, (__V_TO(uint8_t, uint16_t)), \
                   Histograms<U, T, __asc::R::HistogramsBinType::BIN##bin, __asc::R::HistogramsType::KIND>)
__ASC_HISTOGRAM(frequency, 0, FREQUENCY) __ASC_HISTOGRAM(frequency, 1, FREQUENCY)
__ASC_HISTOGRAM(cumulative, 0, ACCUMULATE) __ASC_HISTOGRAM(cumulative, 1, ACCUMULATE)

// `more` is further template parameters, each after a comma.
#define __ASC_TWO_REGISTERS(name, more, types, Result, First, Second, ...)                                        \
    template <class T __LIST more> types void name(Result dst, __IN(First) src0, __IN(Second) src1, __MASK mask) { \
        __asc::R::__VA_ARGS__(dst, __READ(src0), __READ(src1), __READ(mask));                                     \
    }
#define __ASC_ALIKE(name, Reg, ...) __ASC_TWO_REGISTERS(name, (), __V_OF(__VA_ARGS__), __OUT(T), T, T, Reg)
__ASC_ALIKE(asc_add, Add, __V_NUMBERS)
__ASC_ALIKE(asc_sub, Sub, __V_NUMBERS)
__ASC_ALIKE(asc_mul, Mul, __V_WIDE_INTEGERS, __V_ALL_FLOATS)
__ASC_ALIKE(asc_div, Div, __V_WIDE_INTEGERS, __V_FLOATS)
__ASC_ALIKE(asc_max, Max, __V_NUMBERS)
__ASC_ALIKE(asc_min, Min, __V_NUMBERS)
__ASC_ALIKE(asc_and, __AndBits, __V_NUMBERS)
#define __ASC_AND_OF_BYTES(T)                                                                                     \
    void asc_and(__OUT(T) dst, __IN(T) src0, __IN(T) src1, __MASK mask) {                                         \
        vector_uint8_t bytes;                                                                                     \
        asc_and(bytes, vector_uint8_t(src0), vector_uint8_t(src1), mask);                                         \
        dst = __asc::Vector<T>(bytes);                                                                            \
    }
__ASC_AND_OF_BYTES(fp8_e4m3fn_t) __ASC_AND_OF_BYTES(fp8_e5m2_t)
__ASC_ALIKE(asc_or, __OrBits, __V_INTEGERS, __V_FLOATS)
__ASC_ALIKE(asc_xor, Xor, __V_INTEGERS)
__ASC_ALIKE(asc_abs_sub, AbsSub, __V_FLOATS)
__ASC_ALIKE(asc_madd, MulDstAdd, __V_FLOATS)
__ASC_ALIKE(asc_prelu, Prelu, __V_FLOATS)
__ASC_ALIKE(asc_select, Select, __V_NUMBERS, __V_FP8, hifloat8_t)
#define __V_SHIFTS __V_OF(__V_INTEGERS) [[supports(U, std::make_signed_t<T>)]]
__ASC_TWO_REGISTERS(asc_shiftleft, (, class U), __V_SHIFTS, __OUT(T), T, U, ShiftLeft)
__ASC_TWO_REGISTERS(asc_shiftright, (, class U), __V_SHIFTS, __OUT(T), T, U, ShiftRight)
__ASC_TWO_REGISTERS(asc_exp_sub, (), __V_OF(__V_FLOATS), __OUT(float), T, T, ExpSub<float, T, __asc::R::RegLayout::ZERO>)
__ASC_TWO_REGISTERS(asc_exp_sub_v2, (), __V_OF(__V_FLOATS), __OUT(float), T, T, ExpSub<float, T, __asc::R::RegLayout::ONE>)

#define __ASC_REGISTER_AND_SCALAR(name, types, Result, Scalar, ...)                                               \
    template <class T> __V_OF types void name(Result dst, __IN(T) src, Scalar value, __MASK mask) {                 \
        __asc::R::__VA_ARGS__(dst, __READ(src), value, __READ(mask));                                             \
    }
#define __ASC_BY_SCALAR(name, Reg, ...) __ASC_REGISTER_AND_SCALAR(name, (__VA_ARGS__), __OUT(T), __ASC_SCALAR(T), Reg)
__ASC_BY_SCALAR(asc_add_scalar, Adds, __V_NUMBERS)
__ASC_BY_SCALAR(asc_mul_scalar, Muls, __V_WIDE_INTEGERS, __V_FLOATS)
__ASC_BY_SCALAR(asc_max_scalar, Maxs, __V_NUMBERS)
__ASC_BY_SCALAR(asc_min_scalar, Mins, __V_INTEGERS, __V_FLOATS)
__ASC_BY_SCALAR(asc_leakyrelu, LeakyRelu, __V_FLOATS)
__ASC_BY_SCALAR(asc_axpy, Axpy, __V_FLOATS)
__ASC_REGISTER_AND_SCALAR(asc_shiftleft_scalar, (__V_INTEGERS), __OUT(T), int16_t, ShiftLefts)
__ASC_REGISTER_AND_SCALAR(asc_shiftright_scalar, (__V_INTEGERS), __OUT(T), int16_t, ShiftRights)
__ASC_REGISTER_AND_SCALAR(asc_muls, (float), __OUT(half), float, MulsCast<half, T, float, __asc::R::RegLayout::ZERO>)
__ASC_REGISTER_AND_SCALAR(asc_muls_v2, (float), __OUT(half), float, MulsCast<half, T, float, __asc::R::RegLayout::ONE>)

#define __ASC_COMPARE_REGISTERS(name, mode, ...)                                                                  \
    __ASC_TWO_REGISTERS(name, (), __V_OF(__VA_ARGS__), vector_bool&, T, T, Compare<T, AscendC::CMPMODE::mode>)      \
    __ASC_REGISTER_AND_SCALAR(name##_scalar, (__V_NUMBERS), vector_bool&, __ASC_SCALAR(T), Compares<T, AscendC::CMPMODE::mode>)
__ASC_COMPARE_REGISTERS(asc_eq, EQ, __V_NUMBERS)
__ASC_COMPARE_REGISTERS(asc_ne, NE, __V_INTEGERS, __V_FLOATS)
__ASC_COMPARE_REGISTERS(asc_lt, LT, __V_NUMBERS)
__ASC_COMPARE_REGISTERS(asc_le, LE, __V_NUMBERS)
__ASC_COMPARE_REGISTERS(asc_gt, GT, __V_NUMBERS)
__ASC_COMPARE_REGISTERS(asc_ge, GE, __V_NUMBERS)

#define __ASC_CARRYING(name, Reg)                                                                                 \
    template <class T> __V_OF(__V_WORDS) void name(vector_bool& carry, __OUT(T) dst, __IN(T) src0, __IN(T) src1, vector_bool mask) { \
        __asc::R::Reg(carry, dst, __READ(src0), __READ(src1), mask);                                              \
    }                                                                                                             \
    template <class T> __V_OF(__V_WORDS)                                                                              \
    void name##c(vector_bool& carry, __OUT(T) dst, __IN(T) src0, __IN(T) src1, vector_bool carry_src, vector_bool mask) { \
        __asc::R::Reg##C(carry, dst, __READ(src0), __READ(src1), carry_src, mask);                                \
    }
__ASC_CARRYING(asc_add, Add)
__ASC_CARRYING(asc_sub, Sub)
template <class T> __V_OF(__V_WORDS) void asc_mull(__OUT(T) dst0, __OUT(T) dst1, __IN(T) src0, __IN(T) src1, __MASK mask) {
    __asc::R::Mull(dst0, dst1, __READ(src0), __READ(src1), __READ(mask));
}

template <class T> __V_OF(__V_NUMBERS, __V_FP8, fp8_e8m0_t)
void asc_duplicate_scalar(__OUT(T) dst, __ASC_SCALAR(T) value) { __asc::R::Duplicate(dst, value); }
template <class T> __V_OF(__V_NUMBERS, __V_FP8)
void asc_duplicate_scalar(__OUT(T) dst, __ASC_SCALAR(T) value, __MASK mask) { __asc::R::Duplicate(dst, value, __READ(mask)); }
template <class T> __V_OF(__V_SIGNED_NUMBERS) void asc_arange(__OUT(T) dst, __ASC_SCALAR(T) value) { __asc::R::Arange(dst, value); }
template <class T> __V_OF(__V_SIGNED_NUMBERS) void asc_arange_descend(__OUT(T) dst, __ASC_SCALAR(T) value) {
    __asc::R::Arange<T, __asc::R::IndexOrder::DECREASE_ORDER>(dst, value);
}

#define __ASC_WEAVE(name, Reg) \
    template <class T> __V_OF(__V_MOVABLE) \
    void name(__OUT(T) dst0, __OUT(T) dst1, __IN(T) src0, __IN(T) src1) { __asc::R::Reg(dst0, dst1, __READ(src0), __READ(src1)); }
__ASC_WEAVE(asc_intlv, Interleave)
__ASC_WEAVE(asc_deintlv, DeInterleave)
#define __ASC_HALF(name, Reg, part, ...)                                                                          \
    template <class T, class U> __V_OF_PAIRS(__VA_ARGS__)                                                           \
    void name(__OUT(T) dst, __IN(U) src) { __asc::R::Reg<T, U, __asc::R::HighLowPart::part>(dst, __READ(src)); } \
    void name(vector_bool& dst, vector_bool src) { __asc::R::Mask##Reg<__asc::R::HighLowPart::part>(dst, src); }
#define __V_PACKED __V_TO(uint16_t, uint8_t), __V_TO(uint32_t, uint16_t)
#define __V_UNPACKED __V_TO(int8_t, int16_t), __V_TO(uint8_t, uint16_t), __V_TO(int16_t, int32_t), __V_TO(uint16_t, uint32_t)
__ASC_HALF(asc_pack, Pack, LOWEST, __V_PACKED, __V_TO(int16_t, uint8_t), __V_TO(int32_t, uint16_t))
__ASC_HALF(asc_pack_v2, Pack, HIGHEST, __V_PACKED, __V_TO(int16_t, uint8_t), __V_TO(int32_t, uint16_t))
__ASC_HALF(asc_pack_to_low, Pack, LOWEST, __V_PACKED)
__ASC_HALF(asc_pack_to_high, Pack, HIGHEST, __V_PACKED)
__ASC_HALF(asc_unpack_lower, UnPack, LOWEST, __V_UNPACKED)
__ASC_HALF(asc_unpack_upper, UnPack, HIGHEST, __V_UNPACKED)
namespace __asc { template <class T> using Unsigned = std::conditional_t<sizeof(T) == 1, uint8_t, std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>>; }
template <class T, class U> __V_OF(__V_INTEGERS, half, bfloat16_t, __V_FP8, fp8_e8m0_t, hifloat8_t) [[supports(U, __asc::Unsigned<T>)]]
void asc_gather(__OUT(T) dst, __IN(T) src, __IN(U) index) { __asc::R::Gather(dst, __READ(src), __READ(index)); }

// A name is the accesses that come first and those that wait: V is vector, S is scalar, and plain LD and ST are scalar.
enum MEM_TYPE { VV_ALL, VST_VLD, VLD_VST, VST_VST, VS_ALL, VST_LD, VLD_ST, VST_ST, SV_ALL, ST_VLD, LD_VST, ST_VST, SS_ALL, ST_LD, LD_ST, ST_ST };
#define __ASC_BARRIER(name, first, second) \
    if (mem_type == name) return __asc::R::LocalMemBar<__asc::R::MemType::first, __asc::R::MemType::second>();
void asc_mem_bar(MEM_TYPE mem_type) {
    __ASC_BARRIER(VST_VLD, VEC_STORE, VEC_LOAD) __ASC_BARRIER(VLD_VST, VEC_LOAD, VEC_STORE)
    __ASC_BARRIER(VST_VST, VEC_STORE, VEC_STORE) __ASC_BARRIER(VV_ALL, VEC_ALL, VEC_ALL)
    __ASC_BARRIER(VST_LD, VEC_STORE, SCALAR_LOAD) __ASC_BARRIER(VLD_ST, VEC_LOAD, SCALAR_STORE)
    __ASC_BARRIER(VST_ST, VEC_STORE, SCALAR_STORE) __ASC_BARRIER(VS_ALL, VEC_ALL, SCALAR_ALL)
    __ASC_BARRIER(ST_VLD, SCALAR_STORE, VEC_LOAD) __ASC_BARRIER(LD_VST, SCALAR_LOAD, VEC_STORE)
    __ASC_BARRIER(ST_VST, SCALAR_STORE, VEC_STORE) __ASC_BARRIER(SV_ALL, SCALAR_ALL, VEC_ALL)
    // The rest order scalar accesses among themselves, which here happen in order.
}
#endif
