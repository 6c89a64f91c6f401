// The matrix product, and the modes that govern it.
#if __ASCEMU_ARCH__ == 2201 || __ASCEMU_ARCH__ == 3510
#include "c_api/raw.h"

#define __ASC_MMAD(name, condition, ...)                                                                          \
    template <class T, class U, class S>                                                                          \
    [[requires(condition, "does not support this combination of c, a and b types on this target")]]              \
    void name(__cc__ T* c_matrix, __ca__ U* a_matrix, __cb__ S* b_matrix, uint16_t left_height, uint16_t n_dim,   \
              uint16_t right_width, __VA_ARGS__, bool c_matrix_source, bool c_matrix_init_val);
__ASC_SYNC(asc_mmad)

#if __ASCEMU_ARCH__ == 3510
__ASC_MMAD(asc_mmad, (AscendC::Internal::isProduct<T, U, S> && !AscendC::Internal::isFp4<U>), uint8_t unit_flag, bool disable_gemv)
__ASC_MMAD(asc_mmad_mx, (AscendC::Internal::isScaledProduct<T, U, S>), uint8_t unit_flag, bool disable_gemv)
__ASC_SYNC(asc_mmad_mx)
// Between these two, factors of 8-bit floats are read as HiFloat8.
void asc_enable_hif8();
void asc_enable_fp8();
#else
#define __ASC_MMADS(name, condition)                                                                              \
    __ASC_MMAD(name, condition, uint8_t unit_flag, bool k_direction_align)                                        \
    __ASC_MMAD(name, condition, uint8_t feat_offset, uint8_t smask_offset, uint8_t unit_flag, bool k_direction_align, bool is_weight_offset)
__ASC_MMADS(asc_mmad, (AscendC::Internal::isProduct<T, U, S> && !std::is_same_v<U, int4b_t>))
__ASC_MMADS(asc_mmad_s4, (AscendC::Internal::isProduct<T, U, S> && std::is_same_v<U, int4b_t>))
__ASC_MMAD(asc_mmad_sparse, (AscendC::Internal::isProduct<T, U, S> && std::is_same_v<U, int8_t>), uint8_t unit_flag)
__ASC_SYNC(asc_mmad_s4)
__ASC_SYNC(asc_mmad_sparse)
#endif

void asc_enable_hf32() { AscendC::SetHF32Mode(true); }
void asc_set_fp32_mode() { AscendC::SetHF32Mode(false); }
void asc_enable_hf32_trans(uint32_t mode) {
    __ADVICE(mode <= 1, "param-range", "asc_enable_hf32_trans: mode must be 0 or 1");
    AscendC::SetHF32TransMode(mode != 0);
}
void asc_set_mmad_direction_m() { AscendC::SetMMColumnMajor(); }
void asc_set_mmad_direction_n() { AscendC::SetMMRowMajor(); }
#endif
