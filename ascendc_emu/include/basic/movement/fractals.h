// Copies that turn row-major (ND) or column-major (DN) matrices into fractals (NZ), and back.
#include "basic/movement/params.h"

namespace AscendC {
struct Nd2NzParams {
#if __ASCEMU_ARCH__ == 3510
    using Wide = uint32_t;
    using SrcStride = uint64_t;
#else
    using Wide = uint16_t;
    using SrcStride = uint16_t;
#endif
    uint16_t ndNum = 0;
    uint16_t nValue = 0;
    Wide dValue = 0;
    SrcStride srcNdMatrixStride = 0;
    SrcStride srcDValue = 0;
    uint16_t dstNzC0Stride = 0;
    uint16_t dstNzNStride = 0;
    Wide dstNzMatrixStride = 0;
    Nd2NzParams() {}
    Nd2NzParams(uint16_t matrices, uint16_t n, Wide d, SrcStride srcMatrix, SrcStride srcRow, uint16_t dstC0,
                uint16_t dstRow, Wide dstMatrix)
        : ndNum(matrices), nValue(n), dValue(d), srcNdMatrixStride(srcMatrix), srcDValue(srcRow), dstNzC0Stride(dstC0),
          dstNzNStride(dstRow), dstNzMatrixStride(dstMatrix) {}
};

struct Dn2NzParams {
    uint16_t dnNum = 0;
    uint16_t nValue = 0;
    uint32_t dValue = 0;
    uint64_t srcDnMatrixStride = 0;
    uint64_t srcDValue = 0;
    uint16_t dstNzC0Stride = 0;
    uint16_t dstNzNStride = 0;
    uint32_t dstNzMatrixStride = 0;
    Dn2NzParams() {}
    Dn2NzParams(uint16_t matrices, uint16_t n, uint32_t d, uint64_t srcMatrix, uint64_t srcRow, uint16_t dstC0,
                uint16_t dstRow, uint32_t dstMatrix)
        : dnNum(matrices), nValue(n), dValue(d), srcDnMatrixStride(srcMatrix), srcDValue(srcRow), dstNzC0Stride(dstC0),
          dstNzNStride(dstRow), dstNzMatrixStride(dstMatrix) {}
};

struct Nz2NdParamsFull {
    uint16_t ndNum = 1;
    uint16_t nValue = 0;
    uint16_t dValue = 0;
    uint16_t srcNdMatrixStride = 1;
    uint16_t srcNStride = 0;
    uint16_t dstDStride = 0;
    uint16_t dstNdMatrixStride = 1;
    Nz2NdParamsFull() {}
    Nz2NdParamsFull(uint16_t matrices, uint16_t n, uint16_t d, uint16_t srcMatrix, uint16_t srcColumn, uint16_t dstRow,
                    uint16_t dstMatrix)
        : ndNum(matrices), nValue(n), dValue(d), srcNdMatrixStride(srcMatrix), srcNStride(srcColumn),
          dstDStride(dstRow), dstNdMatrixStride(dstMatrix) {}
};

#if __ASCEMU_ARCH__ == 3510
template <class T, bool enableSmallC0 = false>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const Nd2NzParams& nd2nzParams);
template <class T, bool enableSmallC0 = false>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const Dn2NzParams& dn2nzParams);
#else
template <class T> [[documented_on(2002, 2201, 3510)]]
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const Nd2NzParams& nd2nzParams);
#endif
template <class T> void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Nd2NzParams& nd2nzParams);
template <class T> [[documented_on(2002, 2201, 3510)]]
[[runs_if((__ASCEMU_ARCH__ == 3510 || sizeof(PrimT<T>) > 1), "takes 8-bit elements only on 3510")]]
[[documented_if(__ASCEMU_ARCH__ == 3510 || sizeof(PrimT<T>) < 8, "64-bit elements are for 3510")]]
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const Nz2NdParamsFull& nz2ndParams);

template <class T> [[runs_on(2201, 3510)]] void DataCopyPad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params,
                                    const Nd2NzParams& nd2nzParams);
template <class T> [[runs_on(2201, 3510)]] void DataCopyPad(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                    const DataCopyExtParams& params, const Nd2NzParams& nd2nzParams);
}
