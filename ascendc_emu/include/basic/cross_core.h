// Synchronisation between cores ("同步控制/核间同步").
#include "basic/tensor.h"

namespace AscendC {
struct SyncAllConfig {
    pipe_t triggerPipe;
    pipe_t waitPipe;
};
constexpr SyncAllConfig DEFAULT_SYNC_ALL_CONFIG = {PIPE_ALL, PIPE_ALL};

#if __ASCEMU_ARCH__ == 3510
template <bool isAIVOnly = true, const SyncAllConfig& config = DEFAULT_SYNC_ALL_CONFIG>
[[requires(!isAIVOnly || (SupportEnum<config.triggerPipe, PIPE_ALL, PIPE_MTE2, PIPE_MTE3>() && SupportEnum<config.waitPipe, PIPE_ALL, PIPE_MTE2, PIPE_MTE3>()),
           "the pipes of its config are PIPE_ALL, PIPE_MTE2 or PIPE_MTE3")]]
void SyncAll();
// On a core that lacks the pipe, these do nothing.
template <uint8_t modeId, pipe_t pipe, bool onlyWithPipe = true>
[[requires(modeId <= 2 || modeId == 4, "modeId must be 0, 1, 2 or 4")]] [[pairs_cores(modeId >= 2)]]
void CrossCoreSetFlag(uint16_t flagId);
template <uint8_t modeId = 0, pipe_t pipe = PIPE_S> void CrossCoreWaitFlag(uint16_t flagId);
#else
template <bool isAIVOnly = true> [[runs_on(2201)]] void SyncAll();
template <uint8_t modeId, pipe_t pipe> [[runs_on(2201)]] [[runs_if(modeId != 4, "has mode 4 only on 3510")]]
[[pairs_cores(modeId >= 2)]] void CrossCoreSetFlag(uint16_t flagId);
// The hardware stalls every pipe, whatever these arguments say.
template <uint8_t ignoredMode = 0, pipe_t ignoredPipe = PIPE_S> [[runs_on(2201)]] void CrossCoreWaitFlag(uint16_t flagId);
#endif
}

void ffts_cross_core_sync(pipe_t pipe, uint64_t config);
void wait_flag_dev(uint16_t flagId);
inline void set_ffts_base_addr(uint64_t) {}

namespace AscendC {
inline void SetSyncBaseAddr(uint64_t) {}
constexpr uint16_t GetffstMsg(uint16_t mode, uint16_t flagId) { return 1 | (mode & 3) << 4 | (flagId & 15) << 8; }
template <pipe_t pipe> void NotifyEvent(uint16_t flagId) { CrossCoreSetFlag<2, pipe>(flagId); }
inline void WaitEvent(uint16_t flagId) { wait_flag_dev(flagId); }

// These overlap the kernels of one SuperKernel. In a kernel launched alone they do nothing, on the device too.
template <pipe_t AIV_PIPE = PIPE_MTE3, pipe_t AIC_PIPE = PIPE_FIX, bool FORCE = false>
[[documented_if((SupportEnum<AIV_PIPE, PIPE_MTE2, PIPE_MTE3, PIPE_S, PIPE_V>()), "AIV_PIPE is PIPE_MTE2, PIPE_MTE3, PIPE_S or PIPE_V")]]
[[documented_if((SupportEnum<AIC_PIPE, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_FIX, PIPE_M>()), "AIC_PIPE is PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_FIX or PIPE_M")]]
void SetNextTaskStart() {}
template <bool FORCE = false> void WaitPreTaskEnd() {}
}
