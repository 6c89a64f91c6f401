// The host's classes that make a TCubeTiling ("Matmul Tiling类"). A size of -1 is left to the planner.
#include "adv/matmul/cube_tiling.h"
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
    TPosition scalePos = TPosition::GM;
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

public:
    struct Sizes { int32_t m = -1, n = -1, k = -1; };

    MatmulApiTilingBase() : MatmulApiTilingBase(platform_ascendc::PlatformAscendC(nullptr)) {}
    explicit MatmulApiTilingBase(const platform_ascendc::PlatformAscendC& platform)
    {
        oriBufferPool_ = bufferPool_ = {SizeOf(platform, Memory::L1), SizeOf(platform, Memory::L0_C), SizeOf(platform, Memory::UB),
                                        SizeOf(platform, Memory::L0_A), SizeOf(platform, Memory::L0_B), SizeOf(platform, Memory::BT)};
    }
    explicit MatmulApiTilingBase(const PlatformInfo& p) : MatmulApiTilingBase()
    {
        oriBufferPool_ = bufferPool_ = {(int32_t)p.l1Size, (int32_t)p.l0CSize, (int32_t)p.ubSize, (int32_t)p.l0ASize, (int32_t)p.l0BSize, bufferPool_.btSize};
    }

    int32_t SetAType(TPosition pos, CubeFormat type, DataType dataType, bool isTrans = false) { return Describe(aType_, pos, type, dataType, isTrans); }
    int32_t SetBType(TPosition pos, CubeFormat type, DataType dataType, bool isTrans = false) { return Describe(bType_, pos, type, dataType, isTrans); }
    int32_t SetCType(TPosition pos, CubeFormat type, DataType dataType) { return Describe(cType_, pos, type, dataType, false); }
    int32_t SetBiasType(TPosition pos, CubeFormat type, DataType dataType) { return Describe(biasType_, pos, type, dataType, false); }
    int32_t SetScaleAType(TPosition scalePos, CubeFormat scaleType, bool isScaleTrans = false) { aType_.scalePos = scalePos; return 0; }
    int32_t SetScaleBType(TPosition scalePos, CubeFormat scaleType, bool isScaleTrans = true) { bType_.scalePos = scalePos; return 0; }
    int32_t SetDequantType(DequantType dequantType) { deqType = dequantType; return 0; }
    int32_t SetMadType(MatrixMadType madType) { madType_ = madType; return 0; }
    int32_t SetSparse(bool isSparseIn = false) { isSparse_ = isSparseIn; return 0; }
    int32_t EnableBias(bool isBiasIn = false) { isBias = isBiasIn; return 0; }
    int32_t SetBias(bool isBiasIn = false) { return EnableBias(isBiasIn); }
    int32_t SetTraverse(MatrixTraverse traverse) { traverse_ = traverse; return 0; }
    // The vendor reserves it, and it has no effect there either.
    int32_t SetDoubleBuffer(bool a, bool b, bool c, bool bias, bool transND2NZ = true, bool transNZ2ND = true) { return 0; }

    int32_t SetShape(int32_t m, int32_t n, int32_t k) { shape_ = {m, n, k}; return 0; }
    int32_t SetOrgShape(int32_t orgMIn, int32_t orgNIn, int32_t orgKIn) { return SetOrgShape(orgMIn, orgNIn, orgKIn, orgKIn); }
    int32_t SetOrgShape(int32_t orgMIn, int32_t orgNIn, int32_t orgKaIn, int32_t orgKbIn)
    {
        orgM = orgMIn; orgN = orgNIn; orgKa = orgKaIn; orgKb = orgKbIn;
        return 0;
    }
    int32_t SetFixSplit(int32_t baseMIn = -1, int32_t baseNIn = -1, int32_t baseKIn = -1)
    {
        if (!IsTileSide(baseMIn) || !IsTileSide(baseNIn)) return -1;
        base_ = {baseMIn, baseNIn, baseKIn};
        return 0;
    }
    int32_t SetSplitRange(int32_t maxBaseM = -1, int32_t maxBaseN = -1, int32_t maxBaseK = -1, int32_t minBaseM = -1, int32_t minBaseN = -1, int32_t minBaseK = -1)
    {
        mostBase_ = {maxBaseM, maxBaseN, maxBaseK}; leastBase_ = {minBaseM, minBaseN, minBaseK};
        return 0;
    }
    int32_t SetBufferSpace(int32_t l1Size = -1, int32_t l0CSize = -1, int32_t ubSize = -1, int32_t btSize = -1)
    {
        if (l1Size < -1 || l0CSize < -1 || ubSize < -1 || btSize < -1) return -1;
        Limit(bufferPool_.l1Size, l1Size, oriBufferPool_.l1Size); Limit(bufferPool_.l0CSize, l0CSize, oriBufferPool_.l0CSize);
        Limit(bufferPool_.ubSize, ubSize, oriBufferPool_.ubSize); Limit(bufferPool_.btSize, btSize, oriBufferPool_.btSize);
        return 0;
    }
    void SetMatmulConfigParams(int32_t mmConfigTypeIn = 1, bool enableL1CacheUBIn = false, ScheduleType scheduleTypeIn = ScheduleType::INNER_PRODUCT,
                               MatrixTraverse traverseIn = MatrixTraverse::NOSET, bool enVecND2NZIn = false)
    {
        scheduleType = scheduleTypeIn;
        traverse_ = traverseIn;
    }
    void SetMatmulConfigParams(const MatmulConfigParams& p) { SetMatmulConfigParams(p.mmConfigType, p.enableL1CacheUB, p.scheduleType, p.traverse); }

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
    int32_t SetBatchNum(int32_t batch) { tiling_.BatchNum = batch; return 0; }
    int32_t SetBatchInfoForNormal(int32_t batchA, int32_t batchB, int32_t m, int32_t n, int32_t k)
    {
        if (batchA <= 0 || batchB <= 0 || m <= 0 || n <= 0 || k <= 0) return -1;
        SetBatchNum(batchA > batchB ? batchA : batchB);
        SetALayout(batchA, m, 1, 1, k);
        SetBLayout(batchB, n, 1, 1, k);
        return SetCLayout(tiling_.BatchNum, m, 1, 1, n);
    }

    int64_t GetTiling(TCubeTiling& tiling)
    {
        if (!Plan()) return -1;
        tiling = tiling_;
        return 0;
    }
    int32_t GetBaseM() const { return tiling_.baseM; }
    int32_t GetBaseN() const { return tiling_.baseN; }
    int32_t GetBaseK() const { return tiling_.baseK; }
    // The plans are not laid out with L1's banks in mind.
    bool EnableL1BankConflictOptimise() { return false; }

    TCubeTiling tiling_;
    MatTilingType aType_, bType_, cType_, biasType_;
    BufferPool oriBufferPool_, bufferPool_;
    int32_t orgM = -1, orgN = -1, orgKa = -1, orgKb = -1, blockDim = 1;
    bool isBias = false, isSparse_ = false, enableSplitK_ = false;
    MatrixTraverse traverse_ = MatrixTraverse::NOSET;
    MatrixMadType madType_ = MatrixMadType::NORMAL;
    ScheduleType scheduleType = ScheduleType::INNER_PRODUCT;
    DequantType deqType = DequantType::SCALAR;

protected:
    int32_t CoreCounts(int32_t& dim, int32_t& mDim, int32_t& nDim)
    {
        dim = tiling_.usedCoreNum; mDim = cores_.m; nDim = cores_.n;
        return dim ? 0 : -1;
    }
    Sizes shape_, base_, mostBase_, leastBase_, single_, mostSingle_, leastSingle_, alignSingle_, cores_;

private:
    bool Plan();
    static bool IsTileSide(int32_t size) { return size == -1 || (size > 0 && size % C0_SIZE == 0); }
    static void Limit(int32_t& size, int32_t given, int32_t whole) { if (given != -1) size = given < whole ? given : whole; }
    static int32_t SizeOf(const platform_ascendc::PlatformAscendC& platform, Memory memory)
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
};

#define __TILING_CONSTRUCTORS(name)                                                                    \
    name() {}                                                                                          \
    explicit name(const platform_ascendc::PlatformAscendC& platform) : MatmulApiTilingBase(platform) {} \
    explicit name(const PlatformInfo& platform) : MatmulApiTilingBase(platform) {}

class MatmulApiTiling : public MatmulApiTilingBase {
public:
    __TILING_CONSTRUCTORS(MatmulApiTiling)
};

class MultiCoreMatmulTiling : public MatmulApiTilingBase {
public:
    __TILING_CONSTRUCTORS(MultiCoreMatmulTiling)
    int32_t SetDim(int32_t dim) { blockDim = dim; return 0; }
    int32_t SetSingleShape(int32_t singleMIn = -1, int32_t singleNIn = -1, int32_t singleKIn = -1) { single_ = {singleMIn, singleNIn, singleKIn}; return 0; }
    int32_t SetAlignSplit(int32_t alignM, int32_t alignN, int32_t alignK) { alignSingle_ = {alignM, alignN, alignK}; return 0; }
    int32_t SetSingleRange(int32_t maxM = -1, int32_t maxN = -1, int32_t maxK = -1, int32_t minM = -1, int32_t minN = -1, int32_t minK = -1)
    {
        mostSingle_ = {maxM, maxN, maxK}; leastSingle_ = {minM, minN, minK};
        return 0;
    }
    void EnableMultiCoreSplitK(bool flag) { enableSplitK_ = flag; }
    void SetSplitK(bool flag) { enableSplitK_ = flag; }
    int32_t GetSingleShape(int32_t& shapeM, int32_t& shapeN, int32_t& shapeK)
    {
        shapeM = tiling_.singleCoreM; shapeN = tiling_.singleCoreN; shapeK = tiling_.singleCoreK;
        return tiling_.usedCoreNum ? 0 : -1;
    }
    int32_t GetCoreNum(int32_t& dim, int32_t& mDim, int32_t& nDim) { return CoreCounts(dim, mDim, nDim); }
};

class BatchMatmulTiling : public MatmulApiTilingBase {
public:
    __TILING_CONSTRUCTORS(BatchMatmulTiling)
    int32_t GetCoreNum(int32_t& dim, int32_t& mDim, int32_t& nDim, int32_t& batchCoreM, int32_t& batchCoreN)
    {
        batchCoreM = batchCoreN = 1;
        return CoreCounts(dim, mDim, nDim);
    }
};
}

#define __TMP_BUF_SIZE(name)                                                                           \
    inline int32_t name(const TCubeTiling& tiling, matmul_tiling::SysTilingTempBufSize& bufSize)       \
    {                                                                                                  \
        bufSize = {tiling.shareUbSize, tiling.shareL1Size, tiling.shareL0CSize};                       \
        return 0;                                                                                      \
    }
__TMP_BUF_SIZE(MatmulGetTmpBufSize)
__TMP_BUF_SIZE(MatmulGetTmpBufSizeV2)
__TMP_BUF_SIZE(MultiCoreMatmulGetTmpBufSize)
__TMP_BUF_SIZE(MultiCoreMatmulGetTmpBufSizeV2)
__TMP_BUF_SIZE(BatchMatmulGetTmpBufSize)
__TMP_BUF_SIZE(BatchMatmulGetTmpBufSizeV2)
