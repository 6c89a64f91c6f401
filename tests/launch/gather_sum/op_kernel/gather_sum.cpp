#include "kernel_operator.h"

extern "C" __global__ __aicore__ void gather_sum(GM_ADDR xs, GM_ADDR bias, GM_ADDR acc, GM_ADDR step, GM_ADDR total,
                                                 GM_ADDR accOut, GM_ADDR workspace, GM_ADDR tiling)
{
    GET_TILING_DATA(data, tiling);
#if ORIG_DTYPE_XS == DT_INT16 && FORMAT_XS == FORMAT_ND
    static_assert(sizeof(DTYPE_BIAS) == 2);
#endif
    ASSERT(GetBlockNum() != 0);  // It lacks AscendC::, which the device's build never sees.
    AscendC::ListTensorDesc list(xs);  // ascemu: ignore compile-undocumented
    __gm__ int64_t* sums = (__gm__ int64_t*)AscendC::GetUserWorkspace(workspace);
    if (TILING_KEY_IS(3)) {
        for (int i = 0; i < data.extent.length; ++i) {
            sums[i] = data.extent.hasBias ? ((__gm__ DTYPE_BIAS*)bias)[i] : 0;
            for (int k = 0; k < data.count; ++k) sums[i] += list.GetDataPtr<DTYPE_XS>(k)[i] * data.weights[k];  // ascemu: ignore compile-undocumented
            ((__gm__ DTYPE_TOTAL*)total)[i] = sums[i];
            ((__gm__ DTYPE_ACC*)accOut)[i] += data.step;
        }
    }
}
