// Gemm and Conv2D, which are deprecated: a whole product from L1, in steps along K. In both, the vendor's code adds to
// dst when asked to with 1, although the pages say 0.
#include "basic/cube/first_windows.h"
#include "basic/cube/load.h"
#include "basic/cube/mmad.h"
#include "basic/movement/enhanced.h"
#include "basic/pipe.h"

namespace AscendC {
enum class LoopMode : uint8_t { MODE_NM, MODE_MN, MODE_KM, MODE_KN };

namespace Internal {
struct StepsAlongK {
    const uint32_t blockSize = 16;
    LoopMode loopMode = LoopMode::MODE_NM;
    uint32_t c0Size = 32, mNum = 0, nNum = 0, kNum = 0, roundM = 0, roundN = 0, roundK = 0;
    uint32_t mBlockNum = 0, nBlockNum = 0, kBlockNum = 0, mIterNum = 1, nIterNum = 1, kIterNum = 1;
    uint32_t mTileBlock = 0, nTileBlock = 0, kTileBlock = 0, mTailBlock = 0, nTailBlock = 0, kTailBlock = 0;
    bool mHasTail = false, nHasTail = false, kHasTail = false;

    // A step takes as much of K as fits half of L0A and of L0B.
    void Plan(uint32_t m, uint32_t k, uint32_t n, uint32_t size)
    {
        c0Size = ONE_BLK_SIZE / size, mNum = m, kNum = k, nNum = n;
        mBlockNum = mTileBlock = mTailBlock = DivCeil(m, blockSize);
        nBlockNum = nTileBlock = nTailBlock = DivCeil(n, blockSize);
        kBlockNum = DivCeil(k, c0Size);
        roundM = mBlockNum * blockSize, roundN = nBlockNum * blockSize, roundK = kBlockNum * c0Size;
        const uint32_t fitting = TOTAL_L0A_SIZE / 2 / size / Std::max(roundM, roundN);
        kTileBlock = Std::max(Std::min(fitting, k) / c0Size, 1u);
        kIterNum = DivCeil(kBlockNum, kTileBlock);
        kTailBlock = kBlockNum - (kIterNum - 1) * kTileBlock;
        mHasTail = m != roundM, kHasTail = kTailBlock != kTileBlock;
    }
};

void orderPipes(pipe_t first, pipe_t second);
void expectWithin(const char* what, uint32_t value, uint32_t least, uint32_t most);

// `loadRows(l0a, row, first, count)` loads `count` fractals of one row of A's fractals.
template <class T, class U, class LoadRows>
void multiplyInSteps(const LocalTensor<T>& dst, const LocalTensor<U>& weight, const StepsAlongK& steps, bool adds, bool stores, LoadRows loadRows)
{
    const bool inUb = GetPhyType(TPosition(dst.GetPosition())) == Hardware::UB;
    const uint32_t fractal = BLOCK_CUBE * steps.c0Size;
    const LocalTensor<T> sums = inUb ? LocalTensor<T>(TPosition::CO1, 0, steps.roundM * steps.roundN) : dst;
    const LocalTensor<U> left(TPosition::A2, 0, steps.roundM * steps.kTileBlock * steps.c0Size);
    const LocalTensor<U> right(TPosition::B2, 0, steps.roundN * steps.kTileBlock * steps.c0Size);
    const DataCopyParams whole(1, steps.mBlockNum * steps.nBlockNum, 0, 0);
    DataCopyEnhancedParams byFractals;
    byFractals.blockMode = BlockMode::BLOCK_MODE_MATRIX;
    if (inUb && adds) DataCopy(sums, dst, whole, byFractals);
    if (inUb) orderPipes(PIPE_V, PIPE_M);
    for (uint32_t first = 0; first < steps.kBlockNum; first += steps.kTileBlock) {
        const uint32_t count = Std::min(steps.kTileBlock, steps.kBlockNum - first);
        orderPipes(PIPE_M, PIPE_MTE1);
        LoadData(right, weight[first * steps.nBlockNum * fractal], LoadData2DParams(0, count * steps.nBlockNum, 1, 0, 0, false, 0));
        for (uint32_t row = 0; row < steps.mBlockNum; ++row) loadRows(left[row * count * fractal], row, first, count);
        orderPipes(PIPE_MTE1, PIPE_M);
        PipeBarrier<PIPE_M>();
        const uint32_t depth = Std::min(count * steps.c0Size, steps.kNum - first * steps.c0Size);
        Mmad(sums, left, right, MmadParams(steps.roundM, steps.roundN, depth, 0, false, !adds && !first));
    }
    orderPipes(PIPE_M, PIPE_MTE1);
    if (inUb && stores) {
        PipeBarrier<PIPE_ALL>();
        DataCopy(dst, sums, whole, byFractals);
    }
}
}

#define __DEPRECATED_PRODUCT [[runs_on(1001, 2002, 2201, 3002)]] [[documented_on(1001, 2002)]] \
    [[documented_with(Tuple<PrimT<U>, PrimT<T>>, Tuple<int8_t, int32_t>, Tuple<half, float>, Tuple<half, half>)]]

struct GemmTiling : Internal::StepsAlongK {
    uint32_t dtypeSize = 1, kTailEle = 0;
    bool kHasTailEle = false;
};

template <class T> GemmTiling GetGemmTiling(uint32_t m, uint32_t k, uint32_t n)
{
    GemmTiling tiling;
    tiling.dtypeSize = sizeof(T) == 1 ? 1 : 2;
    tiling.Plan(m, k, n, tiling.dtypeSize);
    tiling.kHasTailEle = tiling.roundK != k;
    tiling.kTailEle = k % (tiling.kTileBlock * tiling.c0Size);
    return tiling;
}

// The vendor's stores the result whatever `partialsum` is.
template <class T, class U, class S> __DEPRECATED_PRODUCT
void Gemm(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<S>& src1, uint32_t m, uint32_t k, uint32_t n,
          GemmTiling tiling, bool partialsum = true, int32_t initValue = 0)
{
    Internal::expectWithin("m", m, 1, 4096);
    Internal::expectWithin("k", k, 1, 32768 / sizeof(PrimT<U>));
    Internal::expectWithin("n", n, 1, 4096);
    Internal::multiplyInSteps(dst, src1, tiling, initValue == 1, true, [&](const LocalTensor<U>& l0a, uint32_t row, uint32_t first, uint32_t count) {
        LoadData(l0a, src0, LoadData2DParams(first * tiling.mBlockNum + row, count, tiling.mBlockNum, 0, 0, false, 0));
    });
}

constexpr int32_t CONV2D_IMG_SIZE = 2, CONV2D_KERNEL_SIZE = 2, CONV2D_STRIDE = 2, CONV2D_PAD = 4, CONV2D_DILATION = 2;
struct Conv2dParams {
    Conv2dParams() {}
    Conv2dParams(const uint32_t image[2], const uint32_t kernel[2], const uint32_t strides[2], uint32_t cin, uint32_t cout,
                 const uint32_t pads[4], const uint32_t dilations[2], uint32_t initY, bool partialSum)
        : imgShape{image[0], image[1]}, kernelShape{kernel[0], kernel[1]}, stride{strides[0], strides[1]}, cin(cin), cout(cout),
          padList{pads[0], pads[1], pads[2], pads[3]}, dilation{dilations[0], dilations[1]}, initY(initY), partialSum(partialSum) {}
    uint32_t imgShape[2] = {}, kernelShape[2] = {}, stride[2] = {}, cin = 0, cout = 0, padList[4] = {}, dilation[2] = {}, initY = 0;
    bool partialSum = false;
};

struct Conv2dTilling : Internal::StepsAlongK {
    uint32_t dTypeSize = 1, strideH = 0, strideW = 0, dilationH = 0, dilationW = 0, hi = 0, wi = 0, ho = 0, wo = 0;
    uint32_t height = 0, width = 0, howo = 0, mTileNums = 0, mTailNums = 0;
};

template <class T> [[runs_with(PrimT<T>, int8_t, half)]] Conv2dTilling GetConv2dTiling(Conv2dParams& p)
{
    Conv2dTilling t;
    t.dTypeSize = sizeof(PrimT<T>);
    t.hi = p.imgShape[0], t.height = p.kernelShape[0], t.strideH = p.stride[0], t.dilationH = p.dilation[0];
    t.wi = p.imgShape[1], t.width = p.kernelShape[1], t.strideW = p.stride[1], t.dilationW = p.dilation[1];
    t.ho = (t.hi + p.padList[2] + p.padList[3] - t.dilationH * (t.height - 1) - 1) / t.strideH + 1;
    t.wo = (t.wi + p.padList[0] + p.padList[1] - t.dilationW * (t.width - 1) - 1) / t.strideW + 1;
    t.howo = t.mTailNums = t.ho * t.wo;
    t.Plan(t.howo, p.cin * t.height * t.width, p.cout, t.dTypeSize);
    t.mTileNums = t.roundM;
    return t;
}

template <class T, class U> __DEPRECATED_PRODUCT
void Conv2D(const LocalTensor<T>& dst, const LocalTensor<U>& featureMap, const LocalTensor<U>& weight, Conv2dParams& p, Conv2dTilling& t)
{
    for (int axis = 0; axis < 2; ++axis) {
        Internal::expectWithin("imgShape", p.imgShape[axis], 1, 40);
        Internal::expectWithin("kernelShape", p.kernelShape[axis], 1, 5);
        Internal::expectWithin("stride", p.stride[axis], 1, 4);
        Internal::expectWithin("dilation", p.dilation[axis], 1, 4);
    }
    for (uint32_t pad : p.padList) Internal::expectWithin("padList", pad, 0, 4);
    Internal::expectWithin("cin", p.cin, t.c0Size, 4 * t.c0Size);
    Internal::expectWithin("cout", p.cout, 16, 128);
    Internal::expectWithin("initY", p.initY, 0, 1);
    if (t.wi == t.width) Internal::expectWithin("the height of an image as wide as the kernel", t.hi, 1, t.height);
    if (p.initY > 1) return;
    const uint8_t pads[4] = {uint8_t(p.padList[0]), uint8_t(p.padList[1]), uint8_t(p.padList[2]), uint8_t(p.padList[3])};
    Internal::multiplyInSteps(dst, weight, t, p.initY == 1, !p.partialSum, [&](const LocalTensor<U>& l0a, uint32_t row, uint32_t first, uint32_t count) {
        const uint32_t position = row * BLOCK_CUBE, taps = t.height * t.width;
        if constexpr (__ASCEMU_ARCH__ <= 2002) {
            LoadData(l0a, featureMap, LoadData3DParamsV1<PrimT<U>>(pads, t.hi, t.wi, first / taps, first % t.width, first % taps / t.width,
                int(position % t.wo * t.strideW) - pads[0], int(position / t.wo * t.strideH) - pads[2], t.strideW, t.strideH, t.width,
                t.height, t.dilationW, t.dilationH, 1, 0, count, 0, 0));
        } else {
            LoadData(l0a, featureMap, LoadData3DParamsV2<PrimT<U>>(pads, t.hi, t.wi, p.cin, count * t.c0Size, BLOCK_CUBE, first * t.c0Size,
                position, t.strideW, t.strideH, t.width, t.height, t.dilationW, t.dilationH, false, false, 0));
        }
    });
}
#undef __DEPRECATED_PRODUCT
}
