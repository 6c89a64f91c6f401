// Loads of the windows of a convolution over a feature map, and the registers that describe the map.
#if __ASCEMU_ARCH__ == 2201 || __ASCEMU_ARCH__ == 3510
#include "c_api/cube_copy.h"

// The register's lowest field is the width, whatever the union calls it.
union asc_l13d_fmatrix_config {
    uint64_t config = 0;
    struct {
        uint16_t l1_height, l1_width;
        uint8_t padding_left_size, padding_right_size, padding_top_size, padding_bottom_size;
    };
};
union asc_load3d_v2_config {
    uint64_t config = 1 << 16;
    struct { uint64_t rpt_stride : 16, rpt_time : 8, rpt_mode : 1, reserved2 : 39; };
};
namespace __asc {
void set_feature_map(bool second, uint64_t config);
void set_repeat(bool second, uint64_t config);
}
void asc_set_l13d_fmatrix(asc_l13d_fmatrix_config& config) { __asc::set_feature_map(false, config.config); }
void asc_set_l13d_fmatrix_b(asc_l13d_fmatrix_config& config) { __asc::set_feature_map(true, config.config); }
void asc_set_l13d_rpt(asc_load3d_v2_config& config) { __asc::set_repeat(false, config.config); }
void asc_set_l13d_padding(half config) { AscendC::SetLoadDataPaddingValue(config); }
void asc_set_l13d_padding(int16_t config) { AscendC::SetLoadDataPaddingValue(config); }
void asc_set_l13d_padding(uint16_t config) { AscendC::SetLoadDataPaddingValue(config); }

#define __ASC_WINDOWS(name, space, ...)                                                                           \
    template <class T> [[supports(T, __VA_ARGS__)]]                                                               \
    void name(space T* dst, __cbuf__ T* src, uint16_t k_extension, uint16_t m_extension, uint16_t k_start_pt,     \
              uint16_t m_start_pt, uint8_t stride_w, uint8_t stride_h, uint8_t filter_w, uint8_t filter_h,        \
              uint8_t dilation_filter_w, uint8_t dilation_filter_h, bool filter_size_w, bool filter_size_h,       \
              bool transpose, bool f_matrix_ctrl, uint16_t channel_size);
#if __ASCEMU_ARCH__ == 3510
void asc_set_l13d_padding(uint64_t config) { AscendC::SetLoadDataPaddingValue<uint32_t>(config); }
// With f_matrix_ctrl, a load takes its repeats and its padding from these.
void asc_set_l3d_rpt_b(uint64_t config) { __asc::set_repeat(true, config); }
void asc_set_l12l0_padding_val(uint64_t config);
__ASC_WINDOWS(asc_copy_l12l0a, __ca__, __ASC_COPIED)
__ASC_WINDOWS(asc_copy_l12l0b, __cb__, __ASC_COPIED)
#else
void asc_set_l13d_padding(uint64_t config) { AscendC::SetLoadDataPaddingValue<uint32_t>(config << 8 | config & 0xFF); }
void asc_set_l13d_size(uint64_t value) { AscendC::SetLoadDataBoundary(value); }
__ASC_WINDOWS(asc_copy_l12l0a, __ca__, __ASC_FACTORS, int4b_t)
__ASC_WINDOWS(asc_copy_l12l0b, __cb__, half, bfloat16_t, int32_t, uint32_t, float)
#endif
#endif
