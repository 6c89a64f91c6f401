#include "basic/types.h"

namespace AscendC {
using TBufHandle = uint8_t*;
using TTagType = int32_t;

struct TBuffAddr {
    uint32_t dataLen;
    uint32_t bufferAddr;
    TBufHandle bufferHandle;
    uint8_t logicPos;
};

#define __NO_TRAIT(T) [[requires(std::is_same<T, PrimT<T>>::value, "takes elements of a plain type, not a TensorTrait")]]

template <class T> class [[native]] LocalTensor {
public:
    using PrimType = PrimT<T>;
    LocalTensor();
    __NO_TRAIT(T) LocalTensor(TPosition pos, uint32_t addr, uint32_t tileSize);
    template <class Trait = T> [[requires(Trait::tPos != TPosition::GM, "needs a TensorTrait whose position is not GM")]]
    LocalTensor(uint32_t addr, typename Trait::Placement layout = {});

    [[loads]] PrimType GetValue(uint32_t index) const;
    [[stores]] void SetValue(uint32_t index, PrimType value) const;
    template <class S> void SetValue(uint32_t index, S value) const { const PrimType converted = static_cast<PrimType>(value); SetValue(index, converted); }
    [[refers]] __ubuf__ PrimType& operator()(uint32_t offset) const;
    [[skips]] LocalTensor operator[](uint32_t offset) const;
    template <class E, class = typename E::TensorExpression> void operator=(const E& expression) { expression.Process(*this); }
    template <class U> LocalTensor<U> ReinterpretCast() const;

    uint64_t GetPhyAddr(uint32_t offset = 0) const;
    int32_t GetPosition() const;
    [[counts]] uint32_t GetSize() const;
    void SetSize(uint32_t size);
    uint32_t GetLength() const;
    void SetBufferLen(uint32_t dataLen);
    void SetAddr(const TBuffAddr& address);
    void InitBuffer(uint32_t bufferOffset, uint32_t bufferSize);
    TBuffAddr address_;
    TBufHandle GetBufferHandle() const { return (TBufHandle)GetPhyAddr(); }
    template <class S> void SetAddrWithOffset(LocalTensor<S>& src, uint32_t offset) { *this = src[offset].template ReinterpretCast<T>(); }
    void SetUserTag(TTagType tag);
    TTagType GetUserTag() const;
    __CPU_DEBUGGER_ONLY void Print(uint32_t len = ~0u) const { Internal::printTensor(*this, len); }
    template <class Path> __CPU_DEBUGGER_ONLY int32_t ToFile(const Path& fileName) const
    {
        if constexpr (std::is_class<Path>::value) return Internal::saveTensor(*this, fileName.c_str());
        else return Internal::saveTensor(*this, fileName);
    }

    __NO_TRAIT(T) void SetShapeInfo(const ShapeInfo& shapeInfo);
    __NO_TRAIT(T) ShapeInfo GetShapeInfo() const;
    void SetTensorTrait(const T& trait);
    T GetTensorTrait() const;
    auto GetLayout() const { return GetTensorTrait().GetLayout(); }
    auto GetShape() const { return GetTensorTrait().GetShape(); }
    auto GetStride() const { return GetTensorTrait().GetStride(); }
};

template <class T> class [[native]] GlobalTensor {
public:
    using PrimType = PrimT<T>;
    GlobalTensor();
    void SetGlobalBuffer(__gm__ PrimType* buffer);
    void SetGlobalBuffer(__gm__ PrimType* buffer, uint64_t bufferSize);
    [[loads]] PrimType GetValue(uint64_t offset) const;
    [[stores]] void SetValue(uint64_t offset, PrimType value);
    [[refers]] [[documented_on(2201, 3510)]] __gm__ PrimType& operator()(uint64_t offset) const;
    [[skips]] GlobalTensor operator[](uint64_t offset) const;
    template <class U> [[archs(3510)]] GlobalTensor<U> ReinterpretCast() const;
    const __gm__ PrimType* GetPhyAddr() const;
    __gm__ PrimType* GetPhyAddr(uint64_t offset) const;
    __gm__ PrimType* address_;
    [[counts]] uint64_t GetSize() const;
    // The L2 cache changes no result, only the estimate of time.
    template <CacheRwMode rwMode = CacheRwMode::RW> void SetL2CacheHint(CacheMode mode);

    __NO_TRAIT(T) void SetShapeInfo(const ShapeInfo& shapeInfo);
    __NO_TRAIT(T) ShapeInfo GetShapeInfo() const;
    void SetTensorTrait(const T& trait);
    T GetTensorTrait() const;
    auto GetLayout() const { return GetTensorTrait().GetLayout(); }
    auto GetShape() const { return GetTensorTrait().GetShape(); }
    auto GetStride() const { return GetTensorTrait().GetStride(); }
};

#define __IN_ITS_MEMORY [[requires(GetPhyType(pos) == hard, "needs a position in the allocator's own memory")]]

// It hands out memory from address 0, with no padding.
template <Hardware hard = Hardware::UB> class [[native]] [[documented_on(2002, 2201, 3510)]]
    [[requires(hard != Hardware::GM && hard != Hardware::MAX, "is for a core's own memories")]] LocalMemAllocator {
public:
    LocalMemAllocator();
    uint32_t GetCurAddr() const;
    template <TPosition pos, class T, uint32_t tileSize> __IN_ITS_MEMORY LocalTensor<T> Alloc();
    template <TPosition pos, class T> __IN_ITS_MEMORY LocalTensor<T> Alloc(uint32_t tileSize);
    template <class T, uint32_t tileSize> LocalTensor<T> Alloc();
    template <class T> LocalTensor<T> Alloc(uint32_t tileSize);
    template <class T, class Layout = typename T::LiteLayoutType> LocalTensor<T> Alloc() { return Alloc<T>(Layout()); }
    template <class T, class Layout, class = typename Layout::ShapeType> LocalTensor<T> Alloc(const Layout& layout)
    {
        LocalTensor<T> tensor = Alloc<T::tPos, T>(layout.GetSize());
        tensor.SetTensorTrait(T(layout));
        return tensor;
    }
};
}
