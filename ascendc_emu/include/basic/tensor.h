#include "basic/types.h"

namespace AscendC {
template <class T> class [[native]] LocalTensor {
public:
    using PrimType = T;
    LocalTensor();
    LocalTensor(TPosition pos, uint32_t addr, uint32_t tileSize);
    T GetValue(uint32_t index) const;
    template <class S> void SetValue(uint32_t index, S value) const { Store(index, static_cast<T>(value)); }
    __ubuf__ T& operator()(uint32_t offset) const;
    LocalTensor operator[](uint32_t offset) const;
    template <class U> LocalTensor<U> ReinterpretCast() const;
    uint64_t GetPhyAddr(uint32_t offset = 0) const;
    int32_t GetPosition() const;
    uint32_t GetSize() const;
    void SetSize(uint32_t size);

private:
    void Store(uint32_t index, T value) const;
};

template <class T> class [[native]] GlobalTensor {
public:
    using PrimType = T;
    GlobalTensor();
    void SetGlobalBuffer(__gm__ T* buffer, uint64_t bufferSize = 0);
    T GetValue(uint64_t offset) const;
    void SetValue(uint64_t offset, T value);
    __gm__ T& operator()(uint64_t offset) const;
    GlobalTensor operator[](uint64_t offset) const;
    template <class U> GlobalTensor<U> ReinterpretCast() const;
    const __gm__ T* GetPhyAddr() const;
    __gm__ T* GetPhyAddr(uint64_t offset) const;
    uint64_t GetSize() const;
};

// It hands out memory from address 0, with no padding.
template <Hardware hard = Hardware::UB> class [[native]] LocalMemAllocator {
public:
    LocalMemAllocator();
    uint32_t GetCurAddr() const;
    template <TPosition pos, class T, uint32_t tileSize> LocalTensor<T> Alloc();
    template <TPosition pos, class T> LocalTensor<T> Alloc(uint32_t tileSize);
    template <class T, uint32_t tileSize> LocalTensor<T> Alloc();
    template <class T> LocalTensor<T> Alloc(uint32_t tileSize);
};
}
