// Synchronisation between vector cores through words in GM ("同步控制/核间同步", "GroupBarrier").
#include "basic/tensor.h"

namespace AscendC {
template <bool isAIVOnly = true> [[documented_on(1001, 2002, 2201, 3510)]] void IBSet(const GlobalTensor<int32_t>& gmWorkspace, const LocalTensor<int32_t>& ubWorkspace, int32_t blockIdx, int32_t eventID);
template <bool isAIVOnly = true> [[documented_on(1001, 2002, 2201, 3510)]] void IBWait(const GlobalTensor<int32_t>& gmWorkspace, const LocalTensor<int32_t>& ubWorkspace, int32_t blockIdx, int32_t eventID);
template <bool isAIVOnly = true> [[runs_on(1001, 2002, 2201, 3510)]] void SyncAll(const GlobalTensor<int32_t>& gmWorkspace, const LocalTensor<int32_t>& ubWorkspace, int32_t usedCores = 0);

[[runs_on(2002, 2201, 3510)]] void InitDetermineComputeWorkspace(GlobalTensor<int32_t>& gmWorkspace, LocalTensor<int32_t>& ubWorkspace);
[[runs_on(2002, 2201, 3510)]] void WaitPreBlock(GlobalTensor<int32_t>& gmWorkspace, LocalTensor<int32_t>& ubWorkspace);
[[runs_on(2002, 2201, 3510)]] void NotifyNextBlock(GlobalTensor<int32_t>& gmWorkspace, LocalTensor<int32_t>& ubWorkspace);

enum class PipeMode : uint8_t { SCALAR_MODE, MTE3_MODE, MAX };
template <PipeMode pipeMode> class [[native]] [[archs(2201, 3510)]]
    [[documented_if(pipeMode == PipeMode::MTE3_MODE, "pipeMode is MTE3_MODE")]] GroupBarrier {
public:
    GroupBarrier(GM_ADDR groupWorkspace, uint32_t arriveSizeIn, uint32_t waitSizeIn);
    void Arrive(uint32_t arriveIndex);
    void Wait(uint32_t waitIndex);
    uint64_t GetWorkspaceLen();
};
}
