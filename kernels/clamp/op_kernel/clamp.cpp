// y = min(max(x, low), high), for any length. The blocks take the tiles in turn.
#include "kernel_operator.h"
#include "clamp_tiling.h"

using namespace AscendC;

template <class T, bool HAS_HIGH>
__global__ __aicore__ void clamp(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling)
{
    REGISTER_TILING_DEFAULT(ClampTiling);
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
    GET_TILING_DATA(data, tiling);
    GlobalTensor<T> xs, ys;
    xs.SetGlobalBuffer((__gm__ T*)x, data.length);
    ys.SetGlobalBuffer((__gm__ T*)y, data.length);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inputs;
    TQue<TPosition::VECOUT, 1> outputs;
    pipe.InitBuffer(inputs, 2, CLAMP_TILE * sizeof(T));
    pipe.InitBuffer(outputs, 2, CLAMP_TILE * sizeof(T));

    for (int64_t at = GetBlockIdx() * CLAMP_TILE; at < data.length; at += GetBlockNum() * CLAMP_TILE) {
        const int32_t count = data.length - at < CLAMP_TILE ? data.length - at : CLAMP_TILE;
        const DataCopyExtParams bytes{1, static_cast<uint32_t>(count * sizeof(T)), 0, 0, 0};

        LocalTensor<T> input = inputs.AllocTensor<T>();
        DataCopyPad(input, xs[at], bytes, DataCopyPadExtParams<T>{});
        inputs.EnQue(input);

        input = inputs.DeQue<T>();
        LocalTensor<T> output = outputs.AllocTensor<T>();
        Maxs(output, input, static_cast<T>(data.low), count);
        if constexpr (HAS_HIGH) {
            PipeBarrier<PIPE_V>();
            Mins(output, output, static_cast<T>(data.high), count);
        }
        outputs.EnQue(output);
        inputs.FreeTensor(input);

        output = outputs.DeQue<T>();
        DataCopyPad(ys[at], output, bytes);
        outputs.FreeTensor(output);
    }
}
