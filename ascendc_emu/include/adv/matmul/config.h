// The compile-time options of a Matmul object ("MatmulConfig"). They live in the global namespace.
enum class CubeFormat { ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR, COLUMN_MAJOR, ROW_MAJOR = ND };
enum class LayoutMode { NONE, BSNGD, SBNGD, BNGS1S2, NORMAL };
enum class BatchMode { NONE, BATCH_LESS_THAN_L1, BATCH_LARGE_THAN_L1, SINGLE_LARGE_THAN_L1 };
enum BatchOutMode { SINGLE_BATCH, MULTI_BATCH, DYNAMIC };
enum class IterateOrder { ORDER_M, ORDER_N, UNDEF };
enum class ScheduleType { INNER_PRODUCT, OUTER_PRODUCT };
enum class MatmulConfigMode { CONFIG_NORM, CONFIG_MDL, CONFIG_SPECIALMDL, CONFIG_IBSHARE };
enum IterateMode : uint8_t {
    ITERATE_MODE_NORMAL = 1, ITERATE_MODE_ALL = 2, ITERATE_MODE_BATCH = 4, ITERATE_MODE_N_BATCH = 8, ITERATE_MODE_DEFAULT = 255
};
enum class DecompressionMode {
    DECOMP_NONE, DECOMP_2bitTo8bit, DECOMP_3bitTo8bit, DECOMP_4bitTo8bit, DECOMP_16bitTo64bit, DECOMP_1bitTo8bit,
    DECOMP_1bitTo4bit, DECOMP_2bitTo4bit, DECOMP_3bitTo4bit
};
constexpr uint32_t SHARED_CO1_BUFFER_SIZE = 65536;

// Programs fill these structs by position, so the order of their fields matters.
struct MatmulConfig {
    bool doNorm, doBasicBlock, doMultiDataLoad;
    uint32_t basicM, basicN, basicK;
    bool intrinsicsCheck, isNBatch, enVecND2NZ, doSpecialBasicBlock;
    uint32_t doMTE2Preload, singleCoreM, singleCoreN, singleCoreK, stepM, stepN, baseMN, singleCoreMN;
    bool enUnitFlag = true, isPerTensor, hasAntiQuantOffset, doIBShareNorm, doSpecialMDL, enableInit = true;
    BatchMode batchMode;
    bool enableEnd = true, enableGetTensorC = true, enableSetOrgShape = true, enableSetBias = true, enableSetTail = true;
    bool enableQuantVector = true, enableSetDefineData = true;
    uint8_t iterateMode = ITERATE_MODE_DEFAULT;
    bool enableReuse = true, enableUBReuse, enableL1CacheUB, intraBlockPartSum = false;
    IterateOrder iterateOrder = IterateOrder::UNDEF;
    ScheduleType scheduleType;
    bool enableDoubleCache, isBiasBatch = true, enableStaticPadZeros = false, isPartialOutput = false, enableMixDualMaster = false;
    bool isA2B2Shared = false, isEnableChannelSplit = false, enableKdimReorderLoad = false, isCO1Shared = false;
    uint32_t sharedCO1BufferSize = SHARED_CO1_BUFFER_SIZE;
    BatchOutMode bmmOutMode = SINGLE_BATCH;
    bool enableL1BankConflictOptimise = false, enableRelu = false;
    DecompressionMode decompMode = DecompressionMode::DECOMP_NONE;
};
struct MatmulShapeParams { uint32_t singleCoreM, singleCoreN, singleCoreK, basicM, basicN, basicK; };
struct MatmulQuantParams { bool isPerTensor, hasAntiQuantOffset; };
struct MatmulBiasParams { bool enableSetBias = true; };
struct MatmulBatchParams {
    bool isNBatch;
    BatchMode batchMode;
    bool isBiasBatch = true;
    BatchOutMode bmmOutMode = SINGLE_BATCH;
};
struct MatmulFuncParams {
    bool intrinsicsCheck, enVecND2NZ, enableDoubleCache, enableL1CacheUB;
    uint32_t doMTE2Preload;
    IterateOrder iterateOrder;
    ScheduleType scheduleType;
    bool enableReuse = true, enableUBReuse, isPartialOutput = false, isA2B2Shared = false, isEnableChannelSplit = false;
    bool enableKdimReorderLoad = false, enableL1BankConflictOptimise = false, enableRelu = false;
    DecompressionMode decompMode = DecompressionMode::DECOMP_NONE;
};
struct MatrixOffset { int32_t offset, row, col, height, width; };

namespace ascemu {
constexpr MatmulConfig common_config(bool intrinsicsLimit, bool batchLoop, bool isVecND2NZ, BatchMode bmmMode, bool enUnitFlag)
{
    MatmulConfig c = {};
    c.intrinsicsCheck = intrinsicsLimit; c.isNBatch = batchLoop; c.enVecND2NZ = isVecND2NZ;
    c.batchMode = bmmMode; c.enUnitFlag = enUnitFlag; c.enableUBReuse = true;
    return c;
}

constexpr void apply_params(MatmulConfig& c, const MatmulShapeParams& p)
{
    c.singleCoreM = p.singleCoreM; c.singleCoreN = p.singleCoreN; c.singleCoreK = p.singleCoreK;
    c.basicM = p.basicM; c.basicN = p.basicN; c.basicK = p.basicK;
}
constexpr void apply_params(MatmulConfig& c, const MatmulQuantParams& p) { c.isPerTensor = p.isPerTensor; c.hasAntiQuantOffset = p.hasAntiQuantOffset; }
constexpr void apply_params(MatmulConfig& c, const MatmulBiasParams& p) { c.enableSetBias = p.enableSetBias; }
constexpr void apply_params(MatmulConfig& c, const MatmulBatchParams& p)
{
    c.isNBatch = p.isNBatch; c.batchMode = p.batchMode; c.isBiasBatch = p.isBiasBatch; c.bmmOutMode = p.bmmOutMode;
}
constexpr void apply_params(MatmulConfig& c, const MatmulFuncParams& p)
{
    c.intrinsicsCheck = p.intrinsicsCheck; c.enVecND2NZ = p.enVecND2NZ; c.enableDoubleCache = p.enableDoubleCache;
    c.enableL1CacheUB = p.enableL1CacheUB; c.doMTE2Preload = p.doMTE2Preload; c.iterateOrder = p.iterateOrder;
    c.scheduleType = p.scheduleType; c.enableReuse = p.enableReuse; c.enableUBReuse = p.enableUBReuse;
    c.isPartialOutput = p.isPartialOutput; c.isA2B2Shared = p.isA2B2Shared; c.isEnableChannelSplit = p.isEnableChannelSplit;
    c.enableKdimReorderLoad = p.enableKdimReorderLoad; c.enableL1BankConflictOptimise = p.enableL1BankConflictOptimise;
    c.enableRelu = p.enableRelu; c.decompMode = p.decompMode;
}
}

[[documented_on(2201, 3510, 2002, 3002)]] constexpr MatmulConfig GetNormalConfig(
    bool intrinsicsLimit = false, bool batchLoop = false, bool isVecND2NZ = false, BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1,
    bool isMsgReuse = true, IterateOrder iterateOrder = IterateOrder::UNDEF, ScheduleType scheduleType = ScheduleType::INNER_PRODUCT,
    bool enUnitFlag = true, bool enableMixDualMaster = false, BatchOutMode bmmOutMode = SINGLE_BATCH)
{
    MatmulConfig c = ascemu::common_config(intrinsicsLimit, batchLoop, isVecND2NZ, bmmMode, enUnitFlag);
    c.doNorm = true; c.enableReuse = isMsgReuse; c.iterateOrder = iterateOrder; c.scheduleType = scheduleType;
    c.enableMixDualMaster = enableMixDualMaster; c.bmmOutMode = bmmOutMode;
    return c;
}
[[documented_on(2201, 3510, 2002)]] constexpr MatmulConfig GetMDLConfig(
    bool intrinsicsLimit = false, bool batchLoop = false, uint32_t doMTE2Preload = 0, bool isVecND2NZ = false, bool isPerTensor = false,
    bool hasAntiQuantOffset = false, bool enUnitFlag = false, bool isMsgReuse = true, bool enableUBReuse = true, bool enableL1CacheUB = false,
    bool enableMixDualMaster = false, bool enableKdimReorderLoad = false, bool enableL1BankConflictOptimise = false)
{
    MatmulConfig c = ascemu::common_config(intrinsicsLimit, batchLoop, isVecND2NZ, BatchMode::NONE, enUnitFlag);
    c.doMultiDataLoad = true; c.doMTE2Preload = doMTE2Preload; c.isPerTensor = isPerTensor; c.hasAntiQuantOffset = hasAntiQuantOffset;
    c.enableReuse = isMsgReuse; c.enableUBReuse = enableUBReuse; c.enableL1CacheUB = enableL1CacheUB; c.enableMixDualMaster = enableMixDualMaster;
    c.enableKdimReorderLoad = enableKdimReorderLoad; c.enableL1BankConflictOptimise = enableL1BankConflictOptimise;
    return c;
}
[[documented_on(2201, 3510)]] constexpr MatmulConfig GetSpecialMDLConfig(
    bool intrinsicsLimit = false, bool batchLoop = false, uint32_t doMTE2Preload = 0, bool isVecND2NZ = false, bool isPerTensor = false,
    bool hasAntiQuantOffset = false)
{
    MatmulConfig c = GetMDLConfig(intrinsicsLimit, batchLoop, doMTE2Preload, isVecND2NZ, isPerTensor, hasAntiQuantOffset);
    c.doMultiDataLoad = false; c.doSpecialMDL = true;
    return c;
}
[[documented_on(2201, 3510)]] constexpr MatmulConfig GetBasicConfig(
    uint32_t basicM, uint32_t basicN, uint32_t basicK, bool intrinsicsLimit = false, bool batchLoop = false,
    BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1)
{
    MatmulConfig c = ascemu::common_config(intrinsicsLimit, batchLoop, false, bmmMode, false);
    c.doBasicBlock = true; c.basicM = basicM; c.basicN = basicN; c.basicK = basicK;
    return c;
}
[[documented_on(2201, 3510)]] constexpr MatmulConfig GetIBShareNormConfig(
    bool intrinsicsLimit = false, bool batchLoop = false, bool isVecND2NZ = false, BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1,
    bool isDoubleCache = false, bool enUnitFlag = true)
{
    MatmulConfig c = ascemu::common_config(intrinsicsLimit, batchLoop, isVecND2NZ, bmmMode, enUnitFlag);
    c.doIBShareNorm = true; c.enableDoubleCache = isDoubleCache;
    return c;
}

constexpr MatmulConfig CFG_NORM = GetNormalConfig();
constexpr MatmulConfig CFG_MDL = GetMDLConfig();
constexpr MatmulConfig CFG_IBSHARE_NORM = GetIBShareNormConfig();
constexpr MatmulConfig MM_CFG_BB = GetBasicConfig(128, 128, 128);

template <MatmulConfigMode configMode, class... Params> [[documented_on(2201, 3510, 2002)]] constexpr MatmulConfig GetMMConfig(const Params&... params)
{
    MatmulConfig c = configMode == MatmulConfigMode::CONFIG_NORM ? GetNormalConfig()
        : configMode == MatmulConfigMode::CONFIG_MDL ? GetMDLConfig()
        : configMode == MatmulConfigMode::CONFIG_SPECIALMDL ? GetSpecialMDLConfig() : GetIBShareNormConfig();
    (ascemu::apply_params(c, params), ...);
    return c;
}

// A field other than -1 takes the place of the TCubeTiling's.
struct MatmulApiStaticTiling {
    int32_t usedCoreNum = -1, M = -1, N = -1, Ka = -1, Kb = -1, singleCoreM = -1, singleCoreN = -1, singleCoreK = -1;
    int32_t baseM = -1, baseN = -1, baseK = -1, depthA1 = -1, depthB1 = -1, stepM = -1, stepN = -1, isBias = -1, transLength = -1;
    int32_t iterateOrder = -1, shareMode = -1, shareL1Size = -1, shareL0CSize = -1, shareUbSize = -1, stepKa = -1, stepKb = -1;
    int32_t depthAL1CacheUB = -1, depthBL1CacheUB = -1, dbL0A = -1, dbL0B = -1, dbL0C = -1;
    int32_t ALayoutInfoB = -1, ALayoutInfoS = -1, ALayoutInfoN = -1, ALayoutInfoG = -1, ALayoutInfoD = -1;
    int32_t BLayoutInfoB = -1, BLayoutInfoS = -1, BLayoutInfoN = -1, BLayoutInfoG = -1, BLayoutInfoD = -1;
    int32_t CLayoutInfoB = -1, CLayoutInfoS1 = -1, CLayoutInfoN = -1, CLayoutInfoG = -1, CLayoutInfoS2 = -1;
    int32_t BatchNum = -1, mxTypePara = -1;
    MatmulConfig cfg = CFG_NORM;
};

namespace AscendC {
constexpr MatmulConfig ToMatmulConfig(const MatmulConfig& config) { return config; }
constexpr MatmulConfig ToMatmulConfig(const MatmulApiStaticTiling& tiling) { return tiling.cfg; }
}
