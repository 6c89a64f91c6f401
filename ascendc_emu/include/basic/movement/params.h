// The parameters of copies by data block and by byte.
#include "basic/tensor.h"

enum pad_t { PAD_NONE, PAD_MODE1, PAD_MODE2, PAD_MODE3, PAD_MODE4, PAD_MODE5, PAD_MODE6, PAD_MODE7, PAD_MODE8 };

namespace AscendC {
enum class PaddingMode : uint8_t { Normal, Compact };
enum class DeqScale : uint8_t { DEQ_NONE, DEQ, VDEQ, DEQ8, VDEQ8, DEQ16, VDEQ16 };
enum class BlockMode : uint8_t {
    BLOCK_MODE_NORMAL, BLOCK_MODE_MATRIX, BLOCK_MODE_VECTOR, BLOCK_MODE_SMALL_CHANNEL, BLOCK_MODE_DEPTHWISE
};

// Each gap goes by two names.
struct DataCopyParams {
    uint16_t blockCount = 1;
    uint16_t blockLen = 0;
    union { uint16_t srcStride; uint16_t srcGap; };
    union { uint16_t dstStride; uint16_t dstGap; };
    DataCopyParams() : srcStride(0), dstStride(0) {}
    DataCopyParams(uint16_t count, uint16_t length, uint16_t src, uint16_t dst)
        : blockCount(count), blockLen(length), srcStride(src), dstStride(dst) {}
};

struct DataCopyExtParams {
#if __ASCEMU_ARCH__ == 3510
    using Stride = int64_t;
#else
    using Stride = uint32_t;
#endif
    uint16_t blockCount = 1;
    uint32_t blockLen = 0;
    Stride srcStride = 0;
    Stride dstStride = 0;
    uint32_t rsv = 0;
    DataCopyExtParams() {}
    DataCopyExtParams(uint16_t count, uint32_t length, Stride src, Stride dst, uint32_t reserved)
        : blockCount(count), blockLen(length), srcStride(src), dstStride(dst), rsv(reserved) {}
};

// Its paddingValue is the bits of an element, not a number to convert.
struct DataCopyPadParams {
    bool isPad = false;
    uint8_t leftPadding = 0;
    uint8_t rightPadding = 0;
    uint64_t paddingValue = 0;
    DataCopyPadParams() {}
    DataCopyPadParams(bool pad, uint8_t left, uint8_t right, uint64_t bits)
        : isPad(pad), leftPadding(left), rightPadding(right), paddingValue(bits) {}
};

// One-byte formats with no arithmetic are padded with their bits.
template <class T> struct DataCopyPadExtParams {
    using TYPE = std::conditional_t<sizeof(T) == 1 && !std::is_integral<T>::value, uint8_t, T>;
    bool isPad = false;
    uint8_t leftPadding = 0;
    uint8_t rightPadding = 0;
    TYPE paddingValue{};
    DataCopyPadExtParams() {}
    DataCopyPadExtParams(bool pad, uint8_t left, uint8_t right, T value)
        : isPad(pad), leftPadding(left), rightPadding(right)
    {
        if constexpr (std::is_same<T, TYPE>::value) paddingValue = value;
        else paddingValue = *reinterpret_cast<uint8_t*>(&value);
    }
};

struct DataCopyEnhancedParams {
    BlockMode blockMode = BlockMode::BLOCK_MODE_NORMAL;
    DeqScale deqScale = DeqScale::DEQ_NONE;
    uint64_t deqValue = 0;
    uint8_t sidStoreMode = 0;
    bool isRelu = false;
    pad_t padMode = PAD_NONE;
    uint64_t padValue = 0;
    uint64_t deqTensorAddr = 0;
    DataCopyEnhancedParams() {}
    DataCopyEnhancedParams(BlockMode block, DeqScale scale, uint64_t deq, uint8_t store, bool relu, pad_t pad,
                           uint64_t padding)
        : blockMode(block), deqScale(scale), deqValue(deq), sidStoreMode(store), isRelu(relu), padMode(pad),
          padValue(padding) {}
};
}
