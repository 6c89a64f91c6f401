// The twin of a kernel that a graph may fuse with others ("SK_BIND"). Here the kernel itself is launched, and the twin only compiles.
#define __sk__ __aicore__

namespace sk {
struct SkSystemArgs {
    uint16_t SkGetBlockIdx() { return skBlockIdx; }
    uint16_t SkGetNumBlocks() { return skNumBlocks; }
    uint16_t SkGetTaskSyncCfg() { return skTaskSyncCfg; }
    void SkSetTaskSyncCfg(uint16_t config) { skTaskSyncCfg = config; }
    uint16_t skBlockIdx, skNumBlocks, skTaskSyncCfg;
    uint8_t reserve[10];
};

template <auto kernel, uint64_t features, auto... twins> [[documented_on(2201)]] constexpr bool SK_BIND()
{
    return 1 <= sizeof...(twins) && sizeof...(twins) <= 4;
}
}

#define SK_BIND(...) static_assert(::sk::SK_BIND<__VA_ARGS__>(), "SK_BIND takes one to four functions")
