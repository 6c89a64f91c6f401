// The host's classes that make a TCubeTiling ("Matmul Tiling类"). A size of -1 is left to the planner.
#include "adv/matmul/cube_tiling.h"
#include "rules.h"
#include "operator/platform.h"

namespace matmul_tiling {
constexpr int32_t C0_SIZE = 16;
constexpr int32_t C0_BYTE_SIZE = 32;
constexpr int32_t BITS_PER_BYTE = 8;
constexpr int32_t UINT8_BYTES = 1;
constexpr int32_t INT8_BYTES = 1;
constexpr int32_t FP16_BYTES = 2;
constexpr int32_t FP32_BYTES = 4;

enum class DataType : int32_t {
    DT_FLOAT, DT_FLOAT16, DT_INT8, DT_INT32, DT_UINT8, DT_INT16 = 6, DT_UINT16, DT_UINT32, DT_INT64, DT_UINT64, DT_DOUBLE, DT_BOOL,
    DT_STRING, DT_DUAL_SUB_INT8, DT_DUAL_SUB_UINT8, DT_COMPLEX64, DT_COMPLEX128, DT_QINT8, DT_QINT16, DT_QINT32, DT_QUINT8, DT_QUINT16,
    DT_RESOURCE, DT_STRING_REF, DT_DUAL, DT_VARIANT, DT_BF16, DT_UNDEFINED, DT_INT4, DT_UINT1, DT_INT2, DT_UINT2, DT_BFLOAT16,
    DT_HIFLOAT8, DT_FLOAT8_E4M3FN, DT_FLOAT8_E5M2, DT_FLOAT4_E2M1, DT_FLOAT8_E8M0, DT_FLOAT4_E1M2, DT_MAX
};
enum class TPosition : int32_t { GM, A1, A2, B1, B2, C1, C2, CO1, CO2, VECIN, VECOUT, VECCALC, LCM = VECCALC, SPM, SHM = SPM, TSCM, MAX };
enum class CubeFormat : int32_t { ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR, COLUMN_MAJOR, ROW_MAJOR = ND };
enum class MatrixTraverse : int32_t { NOSET, FIRSTM, FIRSTN };
enum class MatrixMadType : int32_t { NORMAL, HF32, MXMODE };
enum class DequantType : int32_t { SCALAR, TENSOR };
enum class ScheduleType : int32_t { INNER_PRODUCT, OUTER_PRODUCT, N_BUFFER_33 };

struct SysTilingTempBufSize { int32_t ubSize = 0, l1Size = 0, l0cSize = 0; };
struct BufferPool { int32_t l1Size, l0CSize, ubSize, l0ASize, l0BSize, btSize; };
struct PlatformInfo {
    platform_ascendc::SocVersion socVersion;
    uint64_t l1Size = 0, l0CSize = 0, ubSize = 0, l0ASize = 0, l0BSize = 0;
};
struct MatTilingType {
    TPosition pos = TPosition::GM;
    CubeFormat type = CubeFormat::ND;
    DataType dataType = DataType::DT_FLOAT;
    bool isTrans = false;
    bool hasSetScaleType = false;
    TPosition scalePos = TPosition::GM;
    CubeFormat scaleType = CubeFormat::ND;
    bool isScaleTrans = false;
};
struct MatmulConfigParams {
    MatmulConfigParams(int32_t mmConfigTypeIn = 1, bool enableL1CacheUBIn = false, ScheduleType scheduleTypeIn = ScheduleType::INNER_PRODUCT,
                       MatrixTraverse traverseIn = MatrixTraverse::NOSET, bool enVecND2NZIn = false)
        : mmConfigType(mmConfigTypeIn), enableL1CacheUB(enableL1CacheUBIn), scheduleType(scheduleTypeIn), traverse(traverseIn), enVecND2NZ(enVecND2NZIn) {}
    int32_t mmConfigType;
    bool enableL1CacheUB;
    ScheduleType scheduleType;
    MatrixTraverse traverse;
    bool enVecND2NZ;
};

class MatmulApiTilingBase {
    using Memory = platform_ascendc::CoreMemType;
    using Soc = platform_ascendc::SocVersion;

public:
    // With no platform it plans for a 910B, whatever the chip is.
    MatmulApiTilingBase() : MatmulApiTilingBase(PlatformInfo{Soc::ASCEND910B, 512 * 1024 - 256, 128 * 1024, 192 * 1024 - 256, 65536, 65536}) {}
    explicit MatmulApiTilingBase(const platform_ascendc::PlatformAscendC& p)
        : MatmulApiTilingBase(PlatformInfo{p.GetSocVersion(), SizeOf(p, Memory::L1), SizeOf(p, Memory::L0_C), SizeOf(p, Memory::UB),
                                           SizeOf(p, Memory::L0_A), SizeOf(p, Memory::L0_B)}) {}
    explicit MatmulApiTilingBase(const PlatformInfo& p) : socVersion(p.socVersion)
    {
        int32_t table = socVersion == Soc::ASCEND910B || socVersion == Soc::ASCEND310B ? 1024 : 0;
        oriBufferPool_ = bufferPool_ = {(int32_t)p.l1Size, (int32_t)p.l0CSize, (int32_t)p.ubSize, (int32_t)p.l0ASize, (int32_t)p.l0BSize, table};
    }

    int32_t SetAType(TPosition pos, CubeFormat type, DataType dataType, bool isTrans = false) { return Describe(aType_, pos, type, dataType, isTrans); }
    int32_t SetBType(TPosition pos, CubeFormat type, DataType dataType, bool isTrans = false) { return Describe(bType_, pos, type, dataType, isTrans); }
    int32_t SetCType(TPosition pos, CubeFormat type, DataType dataType) { return Describe(cType_, pos, type, dataType, false); }
    int32_t SetBiasType(TPosition pos, CubeFormat type, DataType dataType) { return Describe(biasType_, pos, type, dataType, false); }
    int32_t SetScaleAType(TPosition scalePos, CubeFormat scaleType, bool isScaleTrans = false) { return DescribeScale(aType_, scalePos, scaleType, isScaleTrans); }
    int32_t SetScaleBType(TPosition scalePos, CubeFormat scaleType, bool isScaleTrans = true) { return DescribeScale(bType_, scalePos, scaleType, isScaleTrans); }
    int32_t SetDequantType(DequantType dequantType) { deqType = dequantType; return 0; }
    int32_t SetMadType(MatrixMadType madType) { madType_ = madType; return 0; }
    int32_t SetSparse(bool isSparseIn = false) { isSparse_ = isSparseIn; return 0; }
    int32_t EnableBias(bool isBiasIn = false) { isBias = isBiasIn; return 0; }
    int32_t SetBias(bool isBiasIn = false) { return EnableBias(isBiasIn); }
    int32_t SetTraverse(MatrixTraverse traverse) { traverse_ = traverse; return 0; }
    // The vendor's planner heeds neither of these two.
    int32_t SetDoubleBuffer(bool a, bool b, bool c, bool bias, bool transND2NZ = true, bool transNZ2ND = true) { return 0; }
    int32_t SetSplitRange(int32_t maxBaseM = -1, int32_t maxBaseN = -1, int32_t maxBaseK = -1, int32_t minBaseM = -1, int32_t minBaseN = -1, int32_t minBaseK = -1)
    {
        return 0;
    }

    int32_t SetShape(int32_t m, int32_t n, int32_t k)
    {
        singleM = m; singleN = n; singleK = k;
        return orgM == -1 && orgN == -1 && orgKa == -1 && orgKb == -1 ? SetOrgShape(m, n, k) : 0;
    }
    int32_t SetOrgShape(int32_t orgMIn, int32_t orgNIn, int32_t orgKIn) { return SetOrgShape(orgMIn, orgNIn, orgKIn, orgKIn); }
    int32_t SetOrgShape(int32_t orgMIn, int32_t orgNIn, int32_t orgKaIn, int32_t orgKbIn)
    {
        orgM = orgMIn; orgN = orgNIn; orgKa = orgKaIn; orgKb = orgKbIn;
        return 0;
    }
    // The sizes before a wrong one are kept.
    int32_t SetFixSplit(int32_t baseMIn = -1, int32_t baseNIn = -1, int32_t baseKIn = -1)
    {
        if (!baseMIn || !baseNIn || !baseKIn) return -1;
        return Fix(baseM, baseMIn, C0_SIZE) && Fix(baseN, baseNIn, C0_SIZE) && Fix(baseK, baseKIn, FractalDepth(aType_.dataType)) ? 0 : -1;
    }
    // Room can only shrink. One size that is too large leaves them all as they were.
    int32_t SetBufferSpace(int32_t l1Size = -1, int32_t l0CSize = -1, int32_t ubSize = -1, int32_t btSize = -1)
    {
        BufferPool p = bufferPool_;
        if (!(Shrink(p.l1Size, l1Size, 32) && Shrink(p.l0CSize, l0CSize, 32) && Shrink(p.ubSize, ubSize, 32) && Shrink(p.btSize, btSize, 1))) return -1;
        bufferPool_ = p;
        return 0;
    }
    void SetMatmulConfigParams(int32_t mmConfigTypeIn = 1, bool enableL1CacheUBIn = false, ScheduleType scheduleTypeIn = ScheduleType::INNER_PRODUCT,
                               MatrixTraverse traverseIn = MatrixTraverse::NOSET, bool enVecND2NZIn = false)
    {
        mmConfigType = mmConfigTypeIn; enableL1CacheUB = enableL1CacheUBIn; scheduleType = scheduleTypeIn;
        traverse_ = traverseIn; enVecND2NZ = enVecND2NZIn;
    }
    void SetMatmulConfigParams(const MatmulConfigParams& p) { SetMatmulConfigParams(p.mmConfigType, p.enableL1CacheUB, p.scheduleType, p.traverse, p.enVecND2NZ); }

#define __SET_LAYOUT(X, S, D)                                                                                             \
    int32_t Set##X##Layout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d)                                         \
    {                                                                                                                     \
        tiling_.X##LayoutInfoB = b; tiling_.X##LayoutInfo##S = s; tiling_.X##LayoutInfoN = n; tiling_.X##LayoutInfoG = g; \
        tiling_.X##LayoutInfo##D = d;                                                                                     \
        return 0;                                                                                                         \
    }
    __SET_LAYOUT(A, S, D)
    __SET_LAYOUT(B, S, D)
    __SET_LAYOUT(C, S1, S2)
    int32_t SetBatchNum(int32_t batch) { batchNum = batch; return 0; }
    // It leaves the number of batches to SetBatchNum.
    int32_t SetBatchInfoForNormal(int32_t batchA, int32_t batchB, int32_t m, int32_t n, int32_t k)
    {
        isBMNKBmm = true;
        SetALayout(batchA, m, 1, 1, k);
        SetBLayout(batchB, n, 1, 1, k);
        return SetCLayout(batchA > batchB ? batchA : batchB, m, 1, 1, n);
    }

    int64_t GetTiling(TCubeTiling& tiling)
    {
        int32_t status = Plan();
        planned_ = true;
        if (status == -1) return -1;
        if (status == 0) {
            tiling_.M = orgM; tiling_.N = orgN; tiling_.Ka = orgKa; tiling_.Kb = orgKb; tiling_.BatchNum = batchNum;
            tiling_.batchM = tiling_.batchN = 1; tiling_.singleBatchM = singleBatchM; tiling_.singleBatchN = singleBatchN;
        }
        tiling = tiling_;
        return status;
    }
    int32_t GetBaseM() const { ExpectPlan(); return baseM; }
    int32_t GetBaseN() const { ExpectPlan(); return baseN; }
    int32_t GetBaseK() const { ExpectPlan(); return baseK; }

    TCubeTiling tiling_;
    MatTilingType aType_, bType_, cType_, biasType_;
    BufferPool oriBufferPool_, bufferPool_;
    platform_ascendc::SocVersion socVersion;
    int32_t orgM = -1, orgN = -1, orgKa = -1, orgKb = -1, singleM = -1, singleN = -1, singleK = -1;
    int32_t singleCoreM = -1, singleCoreN = -1, singleCoreK = -1, baseM = -1, baseN = -1, baseK = -1;
    int32_t alignSingleM = 1, alignSingleN = 1, alignSingleK = 1, blockDim = 1, batchNum = 0, mmConfigType = 1;
    int32_t singleBatchM = 1, singleBatchN = 1;
    bool isBias = false, isSparse_ = false, enableSplitK_ = false, enableL1CacheUB = false, enVecND2NZ = false, isBMNKBmm = false;
    MatrixTraverse traverse_ = MatrixTraverse::NOSET;
    MatrixMadType madType_ = MatrixMadType::NORMAL;
    ScheduleType scheduleType = ScheduleType::INNER_PRODUCT;
    DequantType deqType = DequantType::SCALAR;

protected:
    bool FitsInHalvesOfL1();
    void ExpectPlan() const { ::ascemu::expect(planned_, "a Matmul tiling is asked for a result before GetTiling", "call GetTiling first", "param-missing"); }
    static int32_t Shares(int32_t whole, int32_t share) { return share ? (whole + share - 1) / share : 0; }
    static void SetIfPositive(int32_t& size, int32_t given) { if (given > 0) size = given; }

private:
    bool planned_ = false;
    int32_t Plan();
    static int32_t FractalDepth(DataType dataType);
    static bool Fix(int32_t& size, int32_t given, int32_t unit)
    {
        if (given != -1 && given % unit == 0) size = given;
        return given == -1 || size == given;
    }
    static bool Shrink(int32_t& size, int32_t given, int32_t unit)
    {
        if (given < -1 || given > size) return false;
        if (given != -1) size = given - given % unit;
        return true;
    }
    static uint64_t SizeOf(const platform_ascendc::PlatformAscendC& platform, Memory memory)
    {
        uint64_t size = 0;
        platform.GetCoreMemSize(memory, size);
        return size;
    }
    static int32_t Describe(MatTilingType& matrix, TPosition pos, CubeFormat type, DataType dataType, bool isTrans)
    {
        matrix.pos = pos; matrix.type = type; matrix.dataType = dataType; matrix.isTrans = isTrans;
        return 0;
    }
    static int32_t DescribeScale(MatTilingType& matrix, TPosition pos, CubeFormat type, bool isTrans)
    {
        matrix.hasSetScaleType = true; matrix.scalePos = pos; matrix.scaleType = type; matrix.isScaleTrans = isTrans;
        return 0;
    }
};

#define __TILING_CONSTRUCTORS(name)                                                                    \
    name() {}                                                                                          \
    explicit name(const platform_ascendc::PlatformAscendC& platform) : MatmulApiTilingBase(platform) {} \
    explicit name(const PlatformInfo& platform) : MatmulApiTilingBase(platform) {}

class MatmulApiTiling : public MatmulApiTilingBase {
public:
    __TILING_CONSTRUCTORS(MatmulApiTiling)
    bool EnableL1BankConflictOptimise() { ExpectPlan(); return FitsInHalvesOfL1(); }
};

class MultiCoreMatmulTiling : public MatmulApiTilingBase {
public:
    __TILING_CONSTRUCTORS(MultiCoreMatmulTiling)
    int32_t SetDim(int32_t dim) { blockDim = dim; return 0; }
    int32_t SetSingleShape(int32_t singleMIn = -1, int32_t singleNIn = -1, int32_t singleKIn = -1)
    {
        SetIfPositive(singleCoreM, singleMIn); SetIfPositive(singleCoreN, singleNIn); SetIfPositive(singleCoreK, singleKIn);
        return 0;
    }
    // The vendor's planner heeds only alignN, and only for a B in TSCM. It heeds no range.
    int32_t SetAlignSplit(int32_t alignM, int32_t alignN, int32_t alignK)
    {
        SetIfPositive(alignSingleM, alignM); SetIfPositive(alignSingleN, alignN); SetIfPositive(alignSingleK, alignK);
        return 0;
    }
    int32_t SetSingleRange(int32_t maxM = -1, int32_t maxN = -1, int32_t maxK = -1, int32_t minM = -1, int32_t minN = -1, int32_t minK = -1) { return 0; }
    void EnableMultiCoreSplitK(bool flag) { enableSplitK_ = flag; }
    void SetSplitK(bool flag) { enableSplitK_ = flag; }
    int32_t GetSingleShape(int32_t& shapeM, int32_t& shapeN, int32_t& shapeK)
    {
        ExpectPlan();
        shapeM = tiling_.singleCoreM; shapeN = tiling_.singleCoreN; shapeK = tiling_.singleCoreK;
        return 0;
    }
    int32_t GetCoreNum(int32_t& dim, int32_t& mDim, int32_t& nDim)
    {
        ExpectPlan();
        dim = tiling_.usedCoreNum; mDim = Shares(singleM, tiling_.singleCoreM); nDim = Shares(singleN, tiling_.singleCoreN);
        return 0;
    }
    bool EnableL1BankConflictOptimise() { ExpectPlan(); return FitsInHalvesOfL1(); }
};

class BatchMatmulTiling : public MatmulApiTilingBase {
public:
    __TILING_CONSTRUCTORS(BatchMatmulTiling)
    int32_t SetSingleBatch(int32_t singleMIn = -1, int32_t singleNIn = -1)
    {
        SetIfPositive(singleBatchM, singleMIn); SetIfPositive(singleBatchN, singleNIn);
        return 0;
    }
    int32_t GetCoreNum(int32_t& dim, int32_t& mDim, int32_t& nDim, int32_t& batchCoreM, int32_t& batchCoreN)
    {
        ExpectPlan();
        dim = tiling_.usedCoreNum; mDim = Shares(tiling_.M, tiling_.singleCoreM); nDim = Shares(tiling_.N, tiling_.singleCoreN);
        batchCoreM = batchCoreN = 1;
        return 0;
    }
};
}

// Each size only grows, so one struct can gather the needs of several tilings.
#define __TMP_BUF_SIZE(name)                                                                     \
    inline int32_t name(const TCubeTiling& tiling, matmul_tiling::SysTilingTempBufSize& bufSize) \
    {                                                                                            \
        if (bufSize.l1Size < tiling.shareL1Size) bufSize.l1Size = tiling.shareL1Size;            \
        if (bufSize.l0cSize < tiling.shareL0CSize) bufSize.l0cSize = tiling.shareL0CSize;        \
        if (bufSize.ubSize < tiling.shareUbSize) bufSize.ubSize = tiling.shareUbSize;            \
        if (bufSize.ubSize < 2 * tiling.transLength) bufSize.ubSize = 2 * tiling.transLength;    \
        return 0;                                                                                \
    }
__TMP_BUF_SIZE(MatmulGetTmpBufSize)
__TMP_BUF_SIZE(MatmulGetTmpBufSizeV2)
__TMP_BUF_SIZE(MultiCoreMatmulGetTmpBufSize)
__TMP_BUF_SIZE(MultiCoreMatmulGetTmpBufSizeV2)
__TMP_BUF_SIZE(BatchMatmulGetTmpBufSize)
__TMP_BUF_SIZE(BatchMatmulGetTmpBufSizeV2)
