// Compressed weights on the 310P. Their format is not published, so a kernel compiles, and is `unsupported` when it gets here.
#include "basic/tensor.h"

namespace AscendC {
template <class T = int8_t> [[supports(PrimT<T>, int8_t)]] [[runs_on(2002)]] void LoadUnzipIndex(const GlobalTensor<T>& src, uint32_t numOfIndexTabEntry);
template <class T> [[runs_with(PrimT<T>, int8_t)]] [[runs_on(2002)]] void LoadDataUnzip(const LocalTensor<T>& dst, const GlobalTensor<T>& src);
}

#if __ASCEMU_ARCH__ == 2002
void load_unzip_index_from_gm(const __gm__ void* src, uint64_t entries, uint8_t sid = 0);
void load_gm_to_cbuf_unzip(__cbuf__ void* dst, const __gm__ void* src);
void load_gm_to_cb_unzip(__cb__ void* dst, const __gm__ void* src);
#endif
