// The compiler's own functions of the cube unit, which take raw pointers. Each is one of the basic API. `sid` is reserved.
#include "basic/cube/fixpipe.h"
#include "basic/cube/load.h"
#include "basic/cube/mmad.h"
#include "basic/cube/windows.h"
#include "basic/movement/fractals.h"
#include "basic/movement/intrinsics.h"

// The values of a unit flag.
enum unit_flag_t { UFMode0, UFMode2 = 2, UFMode3 };

#if __ASCEMU_ARCH__ != 3510
inline void copy_gm_to_cbuf(__cbuf__ void* dst, const __gm__ void* src, uint8_t sid, uint16_t bursts, uint16_t blocks,
                            uint16_t srcGap, uint16_t dstGap, int padding) {
    if (padding) __asc::refuse("copy_gm_to_cbuf with padding");
    AscendC::DataCopy(__asc::tensor((__cbuf__ uint8_t*)dst), __asc::in_gm<uint8_t>(src), AscendC::DataCopyParams(bursts, blocks, srcGap, dstGap));
}
template <class T, class U>
void copy_cbuf_to_fbuf(__fbuf__ T* dst, __cbuf__ U* src, uint16_t bursts, uint16_t length, uint16_t srcGap, uint16_t dstGap) {
    AscendC::DataCopy(__asc::tensor((__fbuf__ uint64_t*)dst), __asc::tensor((__cbuf__ uint64_t*)src),
                      AscendC::DataCopyParams(bursts, length, srcGap, dstGap));
}

#define __RAW_TO_FRACTALS(suffix, bytes)                                                                          \
    template <class T> [[requires(sizeof(T) == bytes, "takes elements of the width in its name")]]                \
    void copy_gm_to_cbuf_multi_nd2nz_##suffix(__cbuf__ T* dst, const __gm__ T* src, uint8_t sid, uint16_t matrices, uint16_t rows, \
                                              uint16_t columns, uint16_t srcMatrixStride, uint16_t srcRowStride,  \
                                              uint16_t dstC0Stride, uint16_t dstRowStride, uint16_t dstMatrixStride) { \
        AscendC::DataCopy(__asc::tensor(dst), __asc::in_gm<T>(src),                                               \
                          AscendC::Nd2NzParams(matrices, rows, columns, srcMatrixStride, srcRowStride, dstC0Stride, dstRowStride, dstMatrixStride)); \
    }
__RAW_TO_FRACTALS(b8, 1) __RAW_TO_FRACTALS(b16, 2) __RAW_TO_FRACTALS(b32s, 4)

// The direction in which a load walks through its source. The other, `dec`, is not modelled.
enum addr_cal_mode_t { inc };
#define __RAW_LOADS(name, space)                                                                                  \
    template <class T> void name(space T* dst, __cbuf__ T* src, uint16_t start, uint8_t repeat, uint16_t srcStride, \
                                 uint16_t dstGap, uint8_t sid, bool transposes, addr_cal_mode_t direction) {      \
        AscendC::LoadData(__asc::tensor(dst), __asc::tensor(src),                                                 \
                          AscendC::LoadData2DParams(start, repeat, srcStride, sid, dstGap, transposes, direction)); \
    }                                                                                                             \
    template <class T> void name(space T* dst, __cbuf__ T* src, uint16_t start, uint8_t repeat, uint16_t srcStride, \
                                 uint8_t sid, bool transposes) {                                                  \
        name(dst, src, start, repeat, srcStride, 0, sid, transposes, inc);                                        \
    }                                                                                                             \
    template <class T> void name##_transpose(space T* dst, __cbuf__ T* src, uint16_t start, uint8_t repeat, uint16_t srcStride, \
                                             uint16_t dstGap, bool backwards, uint16_t dstFractalGap) {           \
        if (backwards) __asc::refuse(#name "_transpose with falling addresses");                                  \
        AscendC::LoadDataWithTranspose(__asc::tensor(dst), __asc::tensor(src),                                    \
                                       AscendC::LoadData2dTransposeParams(start, repeat, srcStride, dstGap, dstFractalGap)); \
    }
__RAW_LOADS(load_cbuf_to_ca, __ca__)
__RAW_LOADS(load_cbuf_to_cb, __cb__)
inline void set_padding(uint64_t bits) { AscendC::SetLoadDataPaddingValue(bits); }

template <class T, class U, class S>
void mad(__cc__ T* c, __ca__ U* a, __cb__ S* b, uint16_t m, uint16_t k, uint16_t n, uint8_t unitFlag, bool kDirectionAlign,
         bool fromBiasTable, bool fromZero) {
    AscendC::MmadParams params(m, n, k, unitFlag, fromBiasTable, fromZero);
    params.kDirectionAlign = kDirectionAlign;
    AscendC::Mmad(__asc::tensor(c), __asc::tensor(a), __asc::tensor(b), params);
}

// Three fields of 16 bits: the matrices, and their strides in the source and in the result.
inline void set_nd_para(uint64_t config) { AscendC::SetFixpipeNz2ndFlag(config, config >> 16, config >> 32); }
template <class T, class U>
void copy_matrix_cc_to_gm(__gm__ T* dst, __cc__ U* src, uint8_t sid, uint16_t n, uint16_t m, uint32_t dstStride, uint16_t srcStride,
                          uint8_t unitFlag, QuantMode_t quantisation, uint8_t relu, bool splitsChannels, bool toRows) {
    AscendC::DataCopyCO12DstParams params(n, m, dstStride, srcStride, quantisation, relu, splitsChannels, toRows);
    params.unitFlag = unitFlag;
    AscendC::DataCopy(__asc::in_gm<T>(dst), __asc::tensor(src), params);
}
#endif
