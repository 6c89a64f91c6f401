// System variables ("工具接口").
#include "basic/constants.h"
#include "basic/types.h"

int64_t get_block_idx();
int64_t get_block_num();
int64_t get_subblockid();
int64_t get_subblockdim();
int64_t get_coreid();

namespace AscendC {
[[pure]] int64_t GetBlockIdx();
[[pure]] int64_t GetBlockNum();
int64_t GetSubBlockIdx();
[[documented_on(2201, 3510)]] int64_t GetSubBlockNum();
[[documented_on(2002, 2201, 3510)]] int64_t GetTaskRatio();
inline int64_t GetTaskRation() { return GetTaskRatio(); }
[[runs_on(2201, 3002, 3510)]] [[documented_on(2201, 3510)]] int64_t GetSystemCycle();
[[runs_on(2002, 2201, 3510)]] int64_t GetProgramCounter();
[[runs_on(2002, 2201, 3510)]] void GetArchVersion(uint32_t& coreVersion);
[[documented_on(1001, 2002, 2201, 3510)]] constexpr int16_t GetDataBlockSizeInBytes() { return ONE_BLK_SIZE; }
#if __ASCEMU_ARCH__ == 3510
constexpr uint32_t GetUBSizeInBytes() { return TOTAL_UB_SIZE; }
constexpr uint32_t GetVecLen() { return VECTOR_REG_WIDTH; }
inline __ssbuf__ void* GetSsbufBaseAddr()
{
    uint64_t start = 0;  // A constant would make a null pointer.
    return (__ssbuf__ void*)start;
}
#else
[[documented_on(3510)]] constexpr uint32_t GetUBSizeInBytes() { return 0; }
[[documented_on(3510)]] constexpr uint32_t GetVecLen() { return 0; }
#endif
[[documented_on(3510)]] inline uint32_t GetRuntimeUBSize() { return GetUBSizeInBytes(); }
[[documented_on(2002, 2201, 3510)]] void InitSocState();

enum class EngineType : int32_t { AIC = 1, AIV = 2 };
template <EngineType engine, auto funPtr, class... Args> [[documented_on(2201, 3510)]] void Async(Args... args)
{
    if constexpr (g_coreType == static_cast<int32_t>(engine)) funPtr(args...);
}
}

// The compiler's built-in variables, which a program may shadow.
template <int64_t (*read)()> struct BuiltInVariable { operator int64_t() const { return read(); } };
constexpr BuiltInVariable<get_block_idx> block_idx = {};
constexpr BuiltInVariable<get_block_num> block_num = {};
