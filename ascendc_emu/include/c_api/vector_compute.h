// Arithmetic, comparisons and reductions over the UB. A row names the function of the basic API that it is.
#if __ASCEMU_ARCH__ == 2201
#include "c_api/vector_forms.h"

void asc_set_mask_count() { AscendC::SetMaskCount(); }
void asc_set_mask_norm() { AscendC::SetMaskNorm(); }
void asc_set_vector_mask(uint64_t mask1, uint64_t mask0) {
    __ADVICE(!mask1 || !__asc::counts(), "param-range", "asc_set_vector_mask: mask1 must be 0 in the counter mode");
    AscendC::SetVectorMask<half>(mask1, mask0);
}

#define __ASC_UNARY(name, Basic, ...) \
    __ASC_ONE(name, __ASC_OF(__VA_ARGS__), T, T, (), (), AscendC::Basic<T, false>(__ASC_ONE_SOURCE, __ASC_UNARY_EXTENT))
__ASC_UNARY(asc_exp, Exp, half, float)
__ASC_UNARY(asc_log, Ln, half, float)
__ASC_UNARY(asc_abs, Abs, half, float)
__ASC_UNARY(asc_sqrt, Sqrt, half, float)
__ASC_UNARY(asc_rsqrt, Rsqrt, half, float)
__ASC_UNARY(asc_rcp, Reciprocal, half, float)
__ASC_UNARY(asc_relu, Relu, half, float, int32_t)
__ASC_UNARY(asc_not, Not, int16_t, uint16_t)

#define __ASC_BINARY(name, Basic, ...) \
    __ASC_TWO(name, __ASC_OF(__VA_ARGS__), T, T, AscendC::Basic<T, false>(__ASC_TWO_SOURCES, __ASC_BINARY_EXTENT))
#define __ASC_NUMBERS half, float, int16_t, int32_t
__ASC_BINARY(asc_add, Add, __ASC_NUMBERS)
__ASC_BINARY(asc_sub, Sub, __ASC_NUMBERS)
__ASC_BINARY(asc_mul, Mul, __ASC_NUMBERS)
__ASC_BINARY(asc_max, Max, __ASC_NUMBERS)
__ASC_BINARY(asc_min, Min, __ASC_NUMBERS)
__ASC_BINARY(asc_div, Div, half, float)
__ASC_BINARY(asc_and, And, int16_t, uint16_t)
__ASC_BINARY(asc_or, Or, int16_t, uint16_t)
__ASC_BINARY(asc_mul_add, FusedMulAdd, half, float)
__ASC_BINARY(asc_mul_add_relu, FusedMulAddRelu, half, float)

#define __ASC_MIXED(name, Basic, ...) \
    __ASC_TWO(name, __ASC_FROM_TO(__VA_ARGS__), T, U, AscendC::Basic<T, U, false>(__ASC_TWO_SOURCES, __ASC_BINARY_EXTENT))
#define __ASC_ACCUMULATING __ASC_PAIR(half, half), __ASC_PAIR(float, float), __ASC_PAIR(half, float)
__ASC_MIXED(asc_fma, MulAddDst, __ASC_ACCUMULATING)
__ASC_MIXED(asc_mul_cast_half2int8, MulCast, __ASC_PAIR(half, int8_t))
__ASC_MIXED(asc_mul_cast_half2uint8, MulCast, __ASC_PAIR(half, uint8_t))

#define __ASC_RECTIFIED(name, Basic)                                                                              \
    __ASC_TWO(name, __ASC_FROM_TO(__ASC_PAIR(half, half), __ASC_PAIR(float, float), __ASC_PAIR(int16_t, int16_t), \
                                  __ASC_PAIR(float, half), __ASC_PAIR(half, int8_t), __ASC_PAIR(int16_t, int8_t)), T, U, \
              if constexpr (std::is_same_v<T, U>) AscendC::Basic<T, false>(__ASC_TWO_SOURCES, __ASC_BINARY_EXTENT); \
              else AscendC::Basic##Cast<T, U, false>(__ASC_TWO_SOURCES, __ASC_BINARY_EXTENT))
__ASC_RECTIFIED(asc_add_relu, AddRelu)
__ASC_RECTIFIED(asc_sub_relu, SubRelu)

#define __ASC_WITH_SCALAR(name, Basic, Scalar, passed, extent, ...)                                               \
    __ASC_ONE(name, __ASC_OF(__VA_ARGS__), T, T, (, Scalar value), (, value),                                     \
              __RULE((std::is_same_v<Scalar, T> || static_cast<Scalar>(static_cast<T>(value)) == value), "param-range", \
                     #name ": the distance is more than the bits of an element");                                 \
              AscendC::Basic<T, false>(__ASC_ONE_SOURCE, static_cast<T>(passed), __ASC_UNARY_EXTENT __LIST extent))
#define __ASC_INTEGERS int16_t, uint16_t, int32_t, uint32_t
__ASC_WITH_SCALAR(asc_add_scalar, Adds, __ASC_SCALAR(T), value, (), __ASC_NUMBERS)
__ASC_WITH_SCALAR(asc_sub_scalar, Adds, __ASC_SCALAR(T), -value, (), __ASC_NUMBERS)
__ASC_WITH_SCALAR(asc_mul_scalar, Muls, __ASC_SCALAR(T), value, (), __ASC_NUMBERS)
__ASC_WITH_SCALAR(asc_max_scalar, Maxs, __ASC_SCALAR(T), value, (), __ASC_NUMBERS)
__ASC_WITH_SCALAR(asc_min_scalar, Mins, __ASC_SCALAR(T), value, (), __ASC_NUMBERS)
__ASC_WITH_SCALAR(asc_leakyrelu, LeakyRelu, __ASC_SCALAR(T), value, (), half, float)
__ASC_WITH_SCALAR(asc_shiftleft, ShiftLeft, uint32_t, value, (), __ASC_INTEGERS)
__ASC_WITH_SCALAR(asc_shiftright, ShiftRight, int32_t, value, (), __ASC_INTEGERS)
__ASC_WITH_SCALAR(asc_shiftright_round, ShiftRight, int32_t, value, (, true), int16_t, int32_t)
__ASC_ONE(asc_axpy, __ASC_FROM_TO(__ASC_ACCUMULATING), T, U, (, __ASC_SCALAR(U) value), (, value),
          AscendC::Axpy<T, U, false>(__ASC_ONE_SOURCE, value, __ASC_UNARY_EXTENT))

// Without a destination, the result goes to the comparison register.
#define __ASC_COMPARISON(name, suffix, mode, ...)                                                                 \
    template <class T> [[supports(T, half, float)]] void name(__ubuf__ T* src0, __ubuf__ T* src1, __ASC_BINARY_REPEATS) \
    __ASC_RAW(name, vcmp_##suffix(src0, src1, repeat, dst_block_stride, src0_block_stride, src1_block_stride,     \
                                  dst_repeat_stride, src0_repeat_stride, src1_repeat_stride))                     \
    template <class T> [[supports(T, __VA_ARGS__)]]                                                               \
    void name(__ubuf__ uint8_t* dst, __ubuf__ T* src0, __ubuf__ T* src1, __ASC_BINARY_REPEATS)                    \
    __ASC_RAW(name, AscendC::Compare<T, uint8_t, false>(__ASC_TWO_SOURCES, AscendC::CMPMODE::mode, __ASC_BINARY_EXTENT)) \
    template <class T> [[supports(T, __VA_ARGS__)]]                                                               \
    void name##_scalar(__ubuf__ uint8_t* dst, __ubuf__ T* src, __ASC_SCALAR(T) value, __ASC_UNARY_REPEATS)        \
    __ASC_RAW(name##_scalar, AscendC::Compares<T, uint8_t, false>(__ASC_ONE_SOURCE, value, AscendC::CMPMODE::mode, __ASC_UNARY_EXTENT)) \
    __ASC_SYNC(name) __ASC_SYNC(name##_scalar)
__ASC_COMPARISON(asc_eq, eq, EQ, half, float, int32_t)
__ASC_COMPARISON(asc_ne, ne, NE, half, float)
__ASC_COMPARISON(asc_lt, lt, LT, half, float)
__ASC_COMPARISON(asc_le, le, LE, half, float)
__ASC_COMPARISON(asc_gt, gt, GT, half, float)
__ASC_COMPARISON(asc_ge, ge, GE, half, float)
void asc_get_cmp_mask(__ubuf__ void* dst) __ASC_RAW(asc_get_cmp_mask, AscendC::GetCmpMask(__asc::tensor((__ubuf__ uint8_t*)dst)))
void asc_set_cmp_mask(__ubuf__ void* sel_mask) __ASC_RAW(asc_set_cmp_mask, AscendC::SetCmpMask(__asc::tensor((__ubuf__ uint8_t*)sel_mask)))
__ASC_TWO(asc_select, __ASC_OF(half, float), T, T,
          AscendC::Select<T, AscendC::SELMODE::VSEL_CMPMASK_SPR>(__ASC_TWO_SOURCES, repeat, __ASC_BINARY_STRIDES))

#define __ASC_REDUCTION(name, Basic, first, second, ...)                                                          \
    __ASC_FORMS(name, __ASC_OF(half, float), (__ubuf__ T* dst, __ubuf__ T* src), (dst, src),                      \
                (uint8_t repeat, uint16_t dst_repeat_stride, uint16_t src_block_stride, uint16_t src_repeat_stride), \
                (1, 1, 1, 8), int32_t mask = 0;                                                                   \
                AscendC::Basic<T, false>(__ASC_ONE_SOURCE, first, second, dst_repeat_stride, src_block_stride,    \
                                         src_repeat_stride __VA_OPT__(, AscendC::ReduceOrder::) __VA_ARGS__)     \
                __VA_OPT__(; __asc::leave_result()))
__ASC_REDUCTION(asc_pair_reduce_sum, PairReduceSum, repeat, mask)
__ASC_REDUCTION(asc_datablock_reduce_sum, BlockReduceSum, repeat, mask)
__ASC_REDUCTION(asc_repeat_reduce_sum, WholeReduceSum, mask, repeat)
#define __ASC_EXTREMES(kind, Kind)                                                                                \
    __ASC_REDUCTION(asc_datablock_reduce_##kind, BlockReduce##Kind, repeat, mask)                                 \
    __ASC_REDUCTION(asc_repeat_reduce_##kind##_value_index, WholeReduce##Kind, mask, repeat, ORDER_VALUE_INDEX)   \
    __ASC_REDUCTION(asc_repeat_reduce_##kind##_index_value, WholeReduce##Kind, mask, repeat, ORDER_INDEX_VALUE)   \
    __ASC_REDUCTION(asc_repeat_reduce_##kind##_only_value, WholeReduce##Kind, mask, repeat, ORDER_ONLY_VALUE)     \
    __ASC_REDUCTION(asc_repeat_reduce_##kind##_only_index, WholeReduce##Kind, mask, repeat, ORDER_ONLY_INDEX)     \
    template <class T> void asc_get_reduce_##kind##_cnt(T& val, uint32_t& index) {                                \
        __asc::take_result("asc_get_reduce_" #kind "_cnt");                                                       \
        T narrow_index;                                                                                           \
        AscendC::GetReduceRepeatMaxMinSpr(val, narrow_index);                                                     \
        index = __asc::extreme_index();                                                                           \
    }
__ASC_EXTREMES(max, Max)
__ASC_EXTREMES(min, Min)
#endif
