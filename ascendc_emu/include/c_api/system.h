// Synchronisation, system variables, atomic modes, caches and scalar functions.
#if __ASCEMU_ARCH__ == 2201 || __ASCEMU_ARCH__ == 3510
#include "c_api/raw.h"

#define ASC_IS_AIV ASCEND_IS_AIV
#define ASC_IS_AIC ASCEND_IS_AIC
#define ASC_IS_NOT_AIV ASCEND_IS_NOT_AIV
#define ASC_IS_NOT_AIC ASCEND_IS_NOT_AIC
constexpr uint16_t ASC_C_API_DATABLOCK_NUM = 8;
constexpr uint16_t ASC_C_API_ONE_DATABLOCK_SIZE = 32;

void asc_sync() { pipe_barrier(PIPE_ALL); }
void asc_sync_vec() { pipe_barrier(PIPE_ALL); }
void asc_sync_pipe(pipe_t pipe) {
    __RULE(pipe != PIPE_S, "param-range", "asc_sync_pipe does not take PIPE_S, which runs in order anyhow");
    pipe_barrier(pipe);
}
void asc_sync_notify(pipe_t pipe, pipe_t tpipe, int32_t id) { set_flag(pipe, tpipe, id); }
void asc_sync_wait(pipe_t pipe, pipe_t tpipe, int32_t id) { wait_flag(pipe, tpipe, id); }
void asc_sync_data_barrier(mem_dsb_t arg) { dsb(arg); }
namespace __asc {
void reset_mask();
void hold_back(pipe_t source, pipe_t other, int id) {
    set_flag(source, other, id);
    set_flag(source, PIPE_V, id);
    wait_flag(source, other, id);
    wait_flag(source, PIPE_V, id);
    pipe_barrier(source);
}
void arrive(int mode, pipe_t pipe, int64_t flag);
void await(int mode, pipe_t pipe, int64_t flag);
}
void asc_init() { AscendC::DisableDmaAtomic(); __asc::reset_mask(); }
void asc_sync_mte2(int id) { __asc::hold_back(PIPE_MTE2, PIPE_MTE3, id); }
void asc_sync_mte3(int id) { __asc::hold_back(PIPE_MTE3, PIPE_MTE2, id); }

// Before 3510 a wait stalls every pipe.
#define __ASC_CROSS_CORE(scope, mode)                                                             \
    void asc_sync_##scope##_arrive(pipe_t pipe, int64_t flag_id) { __asc::arrive(mode, pipe, flag_id); } \
    void asc_sync_##scope##_wait(pipe_t pipe, int64_t flag_id) { __asc::await(mode, __ASCEMU_ARCH__ == 3510 ? pipe : PIPE_S, flag_id); }
__ASC_CROSS_CORE(inter, 0)
__ASC_CROSS_CORE(subblock, 1)
__ASC_CROSS_CORE(block, 2)

#if __ASCEMU_ARCH__ == 3510
__ASC_CROSS_CORE(intra, 4)
enum ascMutexExecuteMode { ASC_LOCK_BLOCK, ASC_LOCK_NON_BLOCK };
void asc_lock(pipe_t pipe, uint8_t mutex_id, ascMutexExecuteMode mode = ASC_LOCK_BLOCK);
void asc_unlock(pipe_t pipe, uint8_t mutex_id, ascMutexExecuteMode mode = ASC_LOCK_BLOCK);
constexpr int64_t asc_get_vf_len() { return AscendC::VECTOR_REG_WIDTH; }
#endif

int64_t asc_get_block_idx() { return get_block_idx(); }
int64_t asc_get_block_num() { return get_block_num(); }
int64_t asc_get_sub_block_id() { return get_subblockid(); }
int64_t asc_get_sub_block_num() { return get_subblockdim(); }
int64_t asc_get_core_id() { return get_coreid(); }
int64_t asc_get_system_cycle() { return AscendC::GetSystemCycle(); }
int64_t asc_get_program_counter() { return AscendC::GetProgramCounter(); }
void asc_get_arch_ver(uint32_t& core_version) { AscendC::GetArchVersion(core_version); }
int64_t asc_get_ctrl() { return get_ctrl(); }
void asc_set_ctrl(uint64_t config) { set_ctrl(config); }
#if __ASCEMU_ARCH__ == 2201
void asc_set_ffts_base_addr(uint64_t config);
int64_t asc_get_ffts_base_addr();
uint64_t asc_get_overflow_status() { __asc::refuse("asc_get_overflow_status"); return 0; }
#endif
int64_t asc_get_status() { __asc::refuse("asc_get_status"); return 0; }
// There is no address translation here, so these are all 0.
int64_t asc_get_phy_stack_base() { return 0; }
int64_t asc_get_sys_virtual_base() { return 0; }
int64_t asc_get_smmu_tag_version() { return 0; }
// Each local memory starts at address 0.
uint64_t asc_get_phy_buf_addr(uint64_t offset);

#define __ASC_ATOMIC_MODES(suffix, T)                                    \
    void asc_set_atomic_add_##suffix() { AscendC::SetAtomicAdd<T>(); }   \
    void asc_set_atomic_max_##suffix() { AscendC::SetAtomicMax<T>(); }   \
    void asc_set_atomic_min_##suffix() { AscendC::SetAtomicMin<T>(); }
__ASC_ATOMIC_MODES(float, float)
__ASC_ATOMIC_MODES(float16, half)
__ASC_ATOMIC_MODES(bfloat, bfloat16_t)
__ASC_ATOMIC_MODES(int, int32_t)
__ASC_ATOMIC_MODES(int16, int16_t)
__ASC_ATOMIC_MODES(int8, int8_t)
void asc_set_atomic_none() { AscendC::DisableDmaAtomic(); }

union asc_store_atomic_config {
    uint64_t config = 0;
    struct { uint64_t atomic_type : 3, atomic_op : 2, reserved1 : 59; };
};
#if __ASCEMU_ARCH__ == 3510
void asc_set_store_atomic_config_v2(uint16_t type, uint16_t op);
#else
void asc_set_store_atomic_config_v1(uint16_t type, uint16_t op);
#endif
void asc_get_store_atomic_config(asc_store_atomic_config& config) {
    uint16_t type, op;
    AscendC::GetStoreAtomicConfig(type, op);
    config.config = type | op << 3;
}

void asc_dcci_single(__gm__ void* dst) { dcci(dst, SINGLE_CACHE_LINE); }
void asc_dcci_entire_all() { dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_ALL); }
void asc_dcci_entire_out() { dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_OUT); }
void asc_dcci_entire_atomic() { dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_ATOMIC); }
// The UB is not cached, and preloading changes no result.
void asc_ub_dcci_single(__ubuf__ void* dst) {}
#if __ASCEMU_ARCH__ == 2201
void asc_dcci_entire_ub() {}
#else
void asc_dci();
#endif
void asc_datacache_preload(__gm__ uint64_t* address, int64_t offset) {}
void asc_icache_preload(const void* addr, int64_t prefetch_len = 0) {}
int64_t asc_get_icache_preload_status() { return AscendC::GetICachePreloadStatus(); }

int64_t asc_clz(uint64_t value_in) { return AscendC::CountLeadingZero(value_in); }
int64_t asc_ffs(uint64_t value) { return AscendC::GetSFFValue<1>(value); }
int64_t asc_ffz(uint64_t value) { return AscendC::GetSFFValue<0>(value); }
int64_t asc_popc(uint64_t value) { return AscendC::GetBitCount<1>(value); }
int64_t asc_zero_bits_cnt(uint64_t value) { return AscendC::GetBitCount<0>(value); }
int64_t asc_sflbits(int64_t value) { return AscendC::CountBitsCntSameAsSignBit(value); }
uint64_t asc_set_nthbit(uint64_t bits, int64_t idx) { return sbitset1(bits, idx); }
uint64_t asc_clear_nthbit(uint64_t bits, int64_t idx) { return sbitset0(bits, idx); }
#define __ASC_TO_INT32(suffix, mode) \
    [[documented_on(3510)]] int32_t asc_float2int32_##suffix(float value) { return AscendC::Cast<float, int32_t, AscendC::RoundMode::mode>(value); }
__ASC_TO_INT32(rn, CAST_RINT)
__ASC_TO_INT32(rna, CAST_ROUND)
__ASC_TO_INT32(rd, CAST_FLOOR)
__ASC_TO_INT32(ru, CAST_CEIL)

#if __ASCEMU_ARCH__ == 3510
template <class T> [[supports(T, int8_t, uint8_t, int16_t, uint16_t, int32_t, uint32_t, int64_t, uint64_t)]]
void asc_store_dev(__gm__ T* addr, __ASC_SCALAR(T) value) { AscendC::WriteGmByPassDCache<T>(addr, value); }

// The empty pack makes these lose to those of SIMT, which take more types.
#define __ASC_ATOMIC(name, ...) \
    template <class T, class... None> [[supports(T, uint32_t, uint64_t __VA_OPT__(,) __VA_ARGS__)]] T name(T* address, __ASC_SCALAR(T) val, None...);
__ASC_ATOMIC(asc_atomic_add, int32_t, int64_t, float)
__ASC_ATOMIC(asc_atomic_sub, int32_t, int64_t, float)
__ASC_ATOMIC(asc_atomic_max, int32_t, int64_t, float)
__ASC_ATOMIC(asc_atomic_min, int32_t, int64_t, float)
__ASC_ATOMIC(asc_atomic_exch, int32_t, int64_t, float)
__ASC_ATOMIC(asc_atomic_and, int32_t, int64_t)
__ASC_ATOMIC(asc_atomic_or, int32_t, int64_t)
__ASC_ATOMIC(asc_atomic_xor, int32_t, int64_t)
__ASC_ATOMIC(asc_atomic_inc)
__ASC_ATOMIC(asc_atomic_dec)
template <class T, class... None> [[supports(T, uint32_t, uint64_t, int32_t, int64_t, float)]]
T asc_atomic_cas(T* address, __ASC_SCALAR(T) compare, __ASC_SCALAR(T) val, None...);
#endif
#endif
