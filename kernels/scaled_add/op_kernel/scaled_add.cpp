// z = x + alpha * y, for any length. The build defines DTYPE_X, and the tiling key says whether alpha is 1.
#include "kernel_operator.h"

using namespace AscendC;

template <class T, bool SCALES>
__aicore__ inline void AddTiles(GM_ADDR x, GM_ADDR y, GM_ADDR z, const ScaledAddTiling& tiling)
{
    GlobalTensor<T> xs, ys, zs;
    xs.SetGlobalBuffer((__gm__ T*)x, tiling.length);
    ys.SetGlobalBuffer((__gm__ T*)y, tiling.length);
    zs.SetGlobalBuffer((__gm__ T*)z, tiling.length);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> operands;
    TQue<TPosition::VECOUT, 1> sums;
    pipe.InitBuffer(operands, 2, 2 * tiling.tile * sizeof(T));
    pipe.InitBuffer(sums, 2, tiling.tile * sizeof(T));

    const uint64_t first = GetBlockIdx() * tiling.perBlock;
    for (uint64_t at = first; at < first + tiling.perBlock && at < tiling.length; at += tiling.tile) {
        const uint32_t count = tiling.length - at < tiling.tile ? tiling.length - at : tiling.tile;
        const DataCopyExtParams bytes{1, static_cast<uint32_t>(count * sizeof(T)), 0, 0, 0};

        LocalTensor<T> both = operands.AllocTensor<T>();
        DataCopyPad(both, xs[at], bytes, DataCopyPadExtParams<T>{});
        DataCopyPad(both[tiling.tile], ys[at], bytes, DataCopyPadExtParams<T>{});
        operands.EnQue(both);

        both = operands.DeQue<T>();
        LocalTensor<T> sum = sums.AllocTensor<T>();
        if constexpr (SCALES) {
            Muls(both[tiling.tile], both[tiling.tile], static_cast<T>(tiling.alpha), count);
            PipeBarrier<PIPE_V>();
        }
        Add(sum, both, both[tiling.tile], count);
        sums.EnQue(sum);
        operands.FreeTensor(both);

        sum = sums.DeQue<T>();
        DataCopyPad(zs[at], sum, bytes);
        sums.FreeTensor(sum);
    }
}

extern "C" __global__ __aicore__ void scaled_add(GM_ADDR x, GM_ADDR y, GM_ADDR z, GM_ADDR workspace, GM_ADDR tiling)
{
    GET_TILING_DATA(data, tiling);
    if (TILING_KEY_IS(1)) {
        AddTiles<DTYPE_X, false>(x, y, z, data);
    } else if (TILING_KEY_IS(2)) {
        AddTiles<DTYPE_X, true>(x, y, z, data);
    }
}
