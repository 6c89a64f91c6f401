// The state of a Matmul object, with its template arguments as values. adv/matmul/matmul.h gives it the public face.
#include "adv/matmul/cube_tiling.h"
#include "adv/matmul/types.h"

namespace ascemu {
struct MatmulOperand {
    AscendC::TPosition position;
    CubeFormat format;
    LayoutMode layout;
    bool transposable, shared, sparse, scaled;
    CubeFormat scaleFormat;
    bool scaleTransposable;
};

template <class Type> MatmulOperand describe_operand()
{
    MatmulOperand operand = {Type::pos, Type::format, Type::layout, Type::isTrans, Type::ibShare, AscendC::HasSparseIndex<Type>::value};
    if constexpr (AscendC::HasScalePosition<Type>::value) {
        operand.scaled = true;
        operand.scaleFormat = Type::scaleFormat;
        operand.scaleTransposable = Type::isScaleTrans;
    }
    return operand;
}

// The table of types in "Matmul使用说明". An int8_t B for a half A is anti-quantised.
using AscendC::Internal::areBoth;
using AscendC::Internal::isAmong;
#if __ASCEMU_ARCH__ == 3510
template <class A, class B> constexpr bool isMatmulPair = areBoth<A, B, half, bfloat16_t, float, int8_t, hifloat8_t> || AscendC::Internal::isScaledProduct<float, A, B>;
template <class T> constexpr bool isFloatBias = isAmong<T, float, half, bfloat16_t>;
#elif __ASCEMU_ARCH__ == 2201
template <class A, class B> constexpr bool isMatmulPair = areBoth<A, B, half, bfloat16_t, float, int8_t, AscendC::int4b_t>;
template <class T> constexpr bool isFloatBias = isAmong<T, float, half>;
#else
template <class A, class B> constexpr bool isMatmulPair = areBoth<A, B, half, int8_t> || (isAmong<A, half> && isAmong<B, int8_t>);
template <class T> constexpr bool isFloatBias = isAmong<T, float, half>;
#endif
template <class A, class Bias> constexpr bool isMatmulBias = isAmong<A, int8_t, AscendC::int4b_t> ? isAmong<Bias, int32_t> : isFloatBias<Bias>;

// A `side` is 0 for A and 1 for B. A `Tensor` is local or global.
class [[native]] MatmulEngine {
public:
    MatmulEngine();
    void Configure(const MatmulConfig& config, MatmulOperand a, MatmulOperand b, MatmulOperand c, MatmulPolicyKind policy, bool client);
    void SetCallbacks(CopyOut copyOut, CopyIn copyA, CopyIn copyB, const AscendC::DataCopyOutParams& blank);
    void Register(int number);
    void Init(const TCubeTiling& tiling, const MatmulApiStaticTiling& constants, bool given);
    void SetOrgShape(int m, int n, int ka, int kb, int kc);
    void SetTail(int m, int n, int k);
    void SetBatchNum(int a, int b);
    void SetHF32(bool enabled, int rounding);
    void SetCallbackWord(int index, uint64_t word);
    void SetQuantScalar(uint64_t word);
    template <class Operand> void SetAntiQuant(Operand offset, Operand scale);
    void DisableBias();
    template <class T> [[runs_on(2201, 3510)]] [[runs_with(T, half, float)]] void SetConstant(int side, T value);
    template <class A, class B, class Tensor> [[runs_if((isMatmulPair<A, B>), "Matmul does not multiply these types of A and B on this target")]]
    void SetTensor(int side, const Tensor& tensor, bool transposed);
    template <class Tensor> [[runs_on(3510)]] [[runs_with(typename Tensor::PrimType, fp8_e8m0_t)]] void SetScales(int side, const Tensor& tensor, bool transposed);
    template <class A, class Bias, class Tensor> [[runs_if((isMatmulBias<A, Bias>), "the bias is int32_t for integers, and otherwise float, half or on 3510 bfloat16_t")]]
    void SetBias(const Tensor& tensor);
    template <class Tensor> [[runs_on(2201)]] void SetSparseIndex(const Tensor& tensor);
    template <class Tensor> void SetQuantVector(const Tensor& tensor);
    template <class Tensor> void SetWorkspace(const Tensor& tensor);

    bool Iterate(bool sync, bool partialSum);
    template <class Tensor> bool IterateInto(const Tensor& co1, bool partialSum);
    template <class Tensor> void GetTensorC(const Tensor& c, int atomic, bool sequential, bool sync);
    template <class Tensor> void GetCachedTile(Tensor& tile);
    template <class Local, class Global> void CopyToUB(const Local& c, const Global& gm, int count, bool sync);
    template <class Tensor> void IterateAll(const Tensor& c, int atomic, bool sequential, bool sync, bool awaited, bool fake);
    template <class Tensor> void IterateBatch(const Tensor& c, int atomic, bool sequential, bool sync, bool awaited, bool partialSum, int strideA, int strideB);
    void IterateNBatch(int loops, int atomic, bool sequential, bool sync, bool awaited, bool partialSum, int strideA, int strideB);
    template <class Tensor> void GetBatchTensorC(Tensor& c);
    void Wait();
    void WaitGetTensorC();
    void End();
};
}
