// Synchronisation between the pipes of one core.
void set_flag(pipe_t source, pipe_t target, int32_t event);
void wait_flag(pipe_t source, pipe_t target, int32_t event);
void pipe_barrier(pipe_t pipe);
enum mem_dsb_t { DSB_ALL, DSB_DDR, DSB_UB, DSB_SEQ };
// It orders the scalar unit's own accesses, which here happen in order.
inline void dsb(mem_dsb_t) {}

namespace AscendC {
enum class HardEvent : uint8_t {
    MTE2_MTE1, MTE1_MTE2, MTE1_M, M_MTE1, MTE2_V, V_MTE2, MTE3_V, V_MTE3, M_V, V_M, V_V, MTE3_MTE1, MTE1_MTE3, MTE1_V,
    MTE2_M, M_MTE2, V_MTE1, M_FIX, FIX_M, MTE3_MTE2, MTE2_MTE3, S_V, V_S, S_MTE2, MTE2_S, S_MTE3, MTE3_S, MTE2_FIX,
    FIX_MTE2, FIX_S, M_S, FIX_MTE3, MTE1_FIX, FIX_MTE1, FIX_FIX, MAX
};
using TEventID = int8_t;

template <HardEvent event> void SetFlag(int32_t eventID);
template <HardEvent event> void WaitFlag(int32_t eventID);
template <pipe_t pipe> [[requires(__ASCEMU_ARCH__ != 3510 || pipe != PIPE_S, "does not take PIPE_S")]] void PipeBarrier();
// It binds only the compiler, which here reorders nothing.
inline void Barrier() {}

template <pipe_t src, pipe_t dst> class [[requires(src != dst && src != PIPE_ALL && dst != PIPE_ALL, "needs two different pipes")]]
    [[requires((__ASCEMU_ARCH__ > 2002 || (src != PIPE_FIX && dst != PIPE_FIX)), "has no PIPE_FIX on this target")]] TQueSync {
public:
    void SetFlag(TEventID id) { set_flag(src, dst, id); }
    void WaitFlag(TEventID id) { wait_flag(src, dst, id); }
};

enum class MemDsbT : uint8_t { ALL, DDR, UB, SEQ };
template <MemDsbT arg0> [[runs_on(2201, 3002, 3510)]] void DataSyncBarrier() { dsb(static_cast<mem_dsb_t>(arg0)); }

using MutexID = uint8_t;
#if __ASCEMU_ARCH__ == 3510
MutexID AllocMutexID();
void ReleaseMutexID(MutexID id);
class Mutex {
public:
    template <pipe_t pipe> static void Lock(MutexID id);
    template <pipe_t pipe> static void Unlock(MutexID id);
};
template <int count = 1> void Nop() { if (count > 0) PipeBarrier<PIPE_ALL>(); }
#endif
}
