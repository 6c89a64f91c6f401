// `dst = a + b` on whole tensors. An operator only notes its operands; LocalTensor's assignment calls Process.
#include "basic/vector/compare.h"
#include "basic/vector/elementwise.h"

namespace AscendC {
#define __TENSOR_OPERATOR(symbol, name, statement)                          \
    template <class T> struct SymbolOverride##name {                        \
        using TensorExpression = void;                                      \
        LocalTensor<T> src0, src1;                                          \
        template <class U> void Process(__TENSOR(U) dst) const { statement; } \
    };                                                                      \
    template <class T> SymbolOverride##name<T> operator symbol(__TENSOR(T) src0, __TENSOR(T) src1) { return {src0, src1}; }

#define __ARITHMETIC_OPERATOR(symbol, name, factor) __TENSOR_OPERATOR(symbol, name, name(dst, src0, src1, dst.GetSize() * factor))
#define __IN_BITWISE_ELEMENTS (__ASCEMU_ARCH__ != 3510 && sizeof(PrimT<T>) == 4 ? 2 : 1)
__ARITHMETIC_OPERATOR(+, Add, 1)
__ARITHMETIC_OPERATOR(-, Sub, 1)
__ARITHMETIC_OPERATOR(*, Mul, 1)
__ARITHMETIC_OPERATOR(/, Div, 1)
__ARITHMETIC_OPERATOR(&, And, __IN_BITWISE_ELEMENTS)
__ARITHMETIC_OPERATOR(|, Or, __IN_BITWISE_ELEMENTS)

#define __COMPARISON_OPERATOR(symbol, mode) __TENSOR_OPERATOR(symbol, mode, Compare(dst, src0, src1, CMPMODE::mode, src0.GetSize()))
__COMPARISON_OPERATOR(<, LT)
__COMPARISON_OPERATOR(>, GT)
__COMPARISON_OPERATOR(==, EQ)
__COMPARISON_OPERATOR(<=, LE)
__COMPARISON_OPERATOR(>=, GE)
__COMPARISON_OPERATOR(!=, NE)
}
