// Comparisons, which give one bit for each element, and Select, which takes such bits.
#include "basic/vector/forms.h"

namespace AscendC {
enum class CMPMODE : uint8_t { LT, GT, EQ, LE, GE, NE };
enum class SELMODE : uint8_t { VSEL_CMPMASK_SPR, VSEL_TENSOR_SCALAR_MODE, VSEL_TENSOR_TENSOR_MODE };

#define __COMPARED(T, ...) __ON_910(PrimT<T>, half, float) __ON_310P(PrimT<T>, half, float) \
    __TYPES(T, (half, float, int32_t __AND_ON_310B(int16_t, uint16_t, uint32_t)), int16_t, uint16_t, uint32_t, bfloat16_t __VA_OPT__(,) __VA_ARGS__)
#define __OF_BITS [[documented_with(PrimT<U>, uint8_t, int8_t)]]
#define __COMPARE(name, older, second, repeats)                                                                 \
    template <class T, class U> older __COMPARED(T, __B8, __B64, double) __OF_BITS                              \
    void name(__TENSOR(U) dst, __TENSOR(T) src0, second, CMPMODE cmpMode, uint32_t count);                      \
    __MASK_FORMS((template <class T, class U, bool isSetMask = true> older __COMPARED(T) __OF_BITS void name),  \
                 (__TENSOR(U) dst, __TENSOR(T) src0, second, CMPMODE cmpMode), __LIST repeats)
__COMPARE(Compare, , __TENSOR(T) src1, (__BINARY_REPEATS))
__COMPARE(Compares, __NOT_ON_910, const T src1Scalar, (__UNARY_REPEATS))
__COMPARE(CompareScalar, __NOT_ON_910, const T src1Scalar, (__UNARY_REPEATS))

// These go through the 128-bit comparison register.
__MASK_FORMS((template <class T, bool isSetMask = true> __ALSO_ON(2002) __TYPES(T, (half, float)) void Compare),
             (__TENSOR(T) src0, __TENSOR(T) src1, CMPMODE cmpMode), const BinaryRepeatParams& repeatParams)
template <class T> __ALSO_ON(2002) void GetCmpMask(__TENSOR(T) dst);
template <class T> __ALSO_ON(2002) void SetCmpMask(__TENSOR(T) src);

#define __SELECTED(T, ...) __TYPES(T, (half, float), int16_t, uint16_t, int32_t, uint32_t, bfloat16_t __VA_OPT__(,) __VA_ARGS__)
#define __SELECTOR [[documented_with(PrimT<U>, uint8_t, uint16_t, uint32_t, uint64_t)]]
#define __SELECT(second)                                                                                        \
    template <class T, class U> __SELECTED(T, __B8, __B64, __COMPLEX) __SELECTOR                                \
    void Select(__TENSOR(T) dst, __TENSOR(U) selMask, __TENSOR(T) src0, second, SELMODE selMode, uint32_t count); \
    __MASK_FORMS((template <class T, class U, bool isSetMask = true> __SELECTED(T) __SELECTOR void Select),     \
                 (__TENSOR(T) dst, __TENSOR(U) selMask, __TENSOR(T) src0, second, SELMODE selMode), __BINARY_REPEATS)
__SELECT(__TENSOR(T) src1)
__SELECT(T src1)
template <class T, SELMODE selMode> __SELECTED(T)
void Select(__TENSOR(T) dst, __TENSOR(T) src0, __TENSOR(T) src1, __BINARY_REPEATS);
template <class T, class U> __SELECTED(T) __SELECTOR
void Select(__TENSOR(T) dst, __TENSOR(U) selMask, __TENSOR(T) src0, __BINARY_REPEATS);

#if __ASCEMU_ARCH__ == 3510
template <class Left, class Right> using __VectorElement = typename __VectorOperand<Left, Right>::type;
#define __ANY_OPERANDS(...) \
    template <class T0 = BinaryDefaultType, class T1 = BinaryDefaultType, __VA_ARGS__, class T2, class T3, class T4>
#define __COMPARED_SIDES __SIDES(T3, T4, __COMPARED_ELEMENT) [[supports(T2, LocalTensor<uint8_t>)]]
#define __COMPARED_ELEMENT PrimT<__VectorElement<T3, T4>>
#define __COMPARE_EITHER_SIDE(name)                                                                             \
    __ANY_OPERANDS(bool isSetMask = true, __EITHER_SIDE)                                                        \
    __COMPARED_SIDES [[supports(__VectorElement<T3, T4>, __B8, __B16_B32, __B64, double)]]                                       \
    void name(const T2& dst, const T3& src0, const T4& src1, CMPMODE cmpMode, uint32_t count);                  \
    __MASK_FORMS((__ANY_OPERANDS(bool isSetMask = true, __EITHER_SIDE) __COMPARED_SIDES [[supports(__VectorElement<T3, T4>, __B16_B32)]] \
                  void name), (const T2& dst, const T3& src0, const T4& src1, CMPMODE cmpMode), __UNARY_REPEATS)
__COMPARE_EITHER_SIDE(Compares)
__COMPARE_EITHER_SIDE(CompareScalar)

__ANY_OPERANDS(__EITHER_SIDE) __SIDES(T3, T4, typename T2::PrimType) __SELECTED(typename T2::PrimType, __B8, __B64, __COMPLEX)
void Select(const T2& dst, __TENSOR(T1) selMask, const T3& src0, const T4& src1, SELMODE selMode, uint32_t count);
__MASK_FORMS((__ANY_OPERANDS(bool isSetMask = true, __EITHER_SIDE) __SIDES(T3, T4, typename T2::PrimType) __SELECTED(typename T2::PrimType) void Select),
             (const T2& dst, __TENSOR(T1) selMask, const T3& src0, const T4& src1, SELMODE selMode), __BINARY_REPEATS)
#endif
}
