// Broadcasting and padding.
#include "adv/declare.h"
#include "adv/tiling_data.h"
#include "rules.h"

namespace AscendC {
#define __BROADCAST(name)                                                                                       \
    __ADV_UNCOUNTED((template <class T, int32_t dim, int32_t axis, bool isReuseSource = false>                  \
                     [[requires((dim == 1 || dim == 2) && axis >= 0 && axis < 2, "takes one or two dimensions, and axis 0 or 1")]] \
                     __ADV_USUAL [[runs_with(T, bool, __B8, __B16_B32 __ADV_NEWER(__SMALL_FLOATS, __B64, double, __COMPLEX))]] \
                     void name), __ADV_T dst, __ADV_T src, const uint32_t dst_shape[], const uint32_t src_shape[])
__BROADCAST(Broadcast)
__BROADCAST(BroadCast)
#undef __BROADCAST

#if __ADV_REGISTERS
struct BroadcastTiling {
    uint32_t oriRank;
    uint32_t rank;
    uint32_t dstSize;
    uint32_t srcSize;
    uint32_t loopNum = 0;
    uint32_t oriSrcShape[9];
    uint32_t oriDstShape[9];
    uint32_t dstShape[9];
    uint32_t dstStride[9];
    uint32_t srcStride[10];
};

#define __CONSTANT_RANK [[requires(constRank == -1 || (1 <= constRank && constRank <= 9), "takes a constRank of -1, or from 1 to 9")]]
template <class T, int constRank = -1, uint32_t* constDstShape = nullptr, uint32_t* constSrcShape = nullptr>
__CONSTANT_RANK void GetBroadcastTilingInfo(uint32_t rank, const uint32_t* dstShape, const uint32_t* srcShape, bool srcInnerPad,
                            BroadcastTiling& tiling) {
    ::ascemu::expect(constRank == -1 || constRank == rank, "GetBroadcastTilingInfo is given a rank that is not its constRank", "");
    ::ascemu::expect(!srcInnerPad, "GetBroadcastTilingInfo is documented only for srcInnerPad false", "");
    tiling.oriRank = tiling.rank = rank;
    tiling.dstSize = tiling.srcSize = 1;
    for (uint32_t axis = rank <= 9 ? rank : 0; axis-- > 0;) {
        tiling.oriSrcShape[axis] = srcShape[axis];
        tiling.oriDstShape[axis] = tiling.dstShape[axis] = dstShape[axis];
        tiling.dstStride[axis] = tiling.dstSize;
        tiling.srcStride[axis] = srcShape[axis] == dstShape[axis] ? tiling.srcSize : 0;
        tiling.dstSize *= dstShape[axis];
        tiling.srcSize *= srcShape[axis];
    }
}

namespace __adv {
template <class T> void Broadcast(__ADV_T dst, __ADV_T src, const uint32_t* dst_shape, const uint32_t* src_shape, uint32_t rank);
}
template <class T, int constRank = -1, uint32_t* constDstShape = nullptr, uint32_t* constSrcShape = nullptr,
          bool constSrcInnerPad = false>
__CONSTANT_RANK [[documented_if(!constSrcInnerPad, "constSrcInnerPad is false")]]
void Broadcast(__ADV_T dst, __ADV_T src, const uint32_t* dstShape, const uint32_t* srcShape, BroadcastTiling* tiling) {
    ::ascemu::expect(constRank == -1 || constRank == tiling->oriRank, "Broadcast has a constRank that is not its tiling's rank", "");
    __adv::Broadcast(dst, src, dstShape, srcShape, tiling->oriRank);
}
#undef __CONSTANT_RANK
#endif

struct PadParams {
    constexpr PadParams() {}
    constexpr PadParams(uint16_t left, uint16_t right, int32_t value) : leftPad(left), rightPad(right), padValue(value) {}
    uint16_t leftPad = 0;
    uint16_t rightPad = 0;
    int32_t padValue = 0;
};
struct UnPadParams {
    constexpr UnPadParams() {}
    constexpr UnPadParams(uint16_t left, uint16_t right) : leftPad(left), rightPad(right) {}
    uint16_t leftPad = 0;
    uint16_t rightPad = 0;
};
#define __PADDING(name)                                                                                          \
    __ADV_SCRATCHED((template <class T> __ALSO_ON(2002, 1001) __ADV_PAGE_USUAL [[supports(T, __NO_BFLOAT16)]] void name), \
                    (__ADV_T dst, __ADV_T src, name##Params& params), (name##Tiling& tiling))
__PADDING(Pad)
__PADDING(UnPad)
#undef __PADDING
}
