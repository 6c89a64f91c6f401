// Queues and scratch buffers ("资源管理").
#include "basic/tensor.h"

namespace AscendC {
struct TQueConfig {
    bool nd2nz = false;
    bool nz2nd = false;
    bool scmBlockGroup = false;
    uint32_t bufferLen = 0;
    uint32_t bufferNumber = 0;
    uint32_t consumerSize = 0;
    TPosition consumer[8] = {};
    bool enableStaticEvtId = false;
    bool enableLoopQueue = false;
};
constexpr TQueConfig GetTQueConfig(int32_t mask) { return {(mask & 1) != 0, (mask & 2) != 0, (mask & 4) != 0}; }
constexpr TQueConfig GetTQueConfig(const TQueConfig* config) { return *config; }
constexpr TQueConfig GetTQueConfig(bool nd2nz, bool nz2nd, bool scmBlockGroup, uint32_t bufferLen, uint32_t bufferNumber,
    uint32_t consumerSize, const TPosition at[], bool enableStaticEvtId, bool enableLoopQueue)
{
    return {nd2nz, nz2nd, scmBlockGroup, bufferLen, bufferNumber, consumerSize,
        {at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7]}, enableStaticEvtId, enableLoopQueue};
}

enum class TBufState : uint8_t { FREE, OCCUPIED, ENQUE, DEQUE };

#define __HAS_DEPTH [[requires(depth != 0, "is not for a queue of depth 0")]]
#define __VECTOR_ROUTE __HAS_DEPTH [[requires(srcUserPos != dstUserPos || srcUserPos != TPosition::GM, "has no route from GM to GM")]] \
    [[requires(Internal::isVectorEnd(srcUserPos) && Internal::isVectorEnd(dstUserPos), "takes only GM, VECIN, VECOUT and VECCALC")]]
namespace Internal {
constexpr bool isVectorEnd(TPosition at) { return at == TPosition::GM || (at >= TPosition::VECIN && at <= TPosition::VECCALC); }
}

template <TPosition src, TPosition dst, int32_t depth, auto mask = 0> class [[native]] TQueBind {
public:
    static constexpr bool isTQue = true;
    TQueBind();
    template <class T> [[requires(depth != 0, "a queue of depth 0 takes AllocTensor(tensor)")]] [[changes_state]] LocalTensor<T> AllocTensor();
    template <class T> [[requires(depth == 0, "AllocTensor(tensor) needs a queue of depth 0")]] void AllocTensor(LocalTensor<T>& tensor);
    template <class T> void FreeTensor(LocalTensor<T>& tensor);
    template <class T> [[changes_state]] bool EnQue(const LocalTensor<T>& tensor);
    template <TPosition srcUserPos, TPosition dstUserPos, class T> __VECTOR_ROUTE [[changes_state]] bool EnQue(const LocalTensor<T>& tensor);
    template <class T> [[requires(depth != 0, "a queue of depth 0 takes DeQue(tensor)")]] [[changes_state]] LocalTensor<T> DeQue();
    template <class T> [[requires(depth == 0, "DeQue(tensor) needs a queue of depth 0")]] void DeQue(LocalTensor<T>& tensor);
    template <TPosition srcUserPos, TPosition dstUserPos, class T> __VECTOR_ROUTE [[changes_state]] LocalTensor<T> DeQue();
    TBufHandle DeQue() { return (TBufHandle)DeQue<uint8_t>().GetPhyAddr(); }
    __HAS_DEPTH bool VacantInQue();
    __HAS_DEPTH bool HasTensorInQue();
    __HAS_DEPTH int32_t GetTensorCountInQue();
    __HAS_DEPTH bool HasIdleBuffer();
    __HAS_DEPTH void FreeAllEvent();
    template <class T> TBufState GetState(const LocalTensor<T>& tensor) const;

    void InitStartBufHandle(TBufHandle startBufhandle, uint8_t num, uint32_t len);
    template <class T> void InitBufHandle(T* bufPool, uint32_t index, TBufHandle bufhandle, uint32_t curPoolAddr, uint32_t len)
    {
        bufPool->tBufPoolImpl.AddBuffer(*this, curPoolAddr, len);
    }
};

template <TPosition pos, int32_t depth, auto mask = 0> class [[native]] TQue : public TQueBind<pos, pos, depth, mask> {
public:
    TQue();
};

template <TPosition pos, int32_t depth = 1, auto mask = 0> using TSCM = TQueBind<pos, TPosition::TSCM, depth, mask>;

// It has a queue's functions, which synchronise nothing.
template <TPosition pos = TPosition::LCM> class [[native]] TBuf {
public:
    static constexpr bool isTQue = false;
    TBuf();
    template <class T> LocalTensor<T> Get();
    template <class T> LocalTensor<T> Get(uint32_t len);
    template <class T> LocalTensor<T> GetWithOffset(uint32_t size, uint32_t bufOffset);
    template <class T> LocalTensor<T> AllocTensor() { return Get<T>(); }
    template <class T> LocalTensor<T> DeQue() { return Get<T>(); }
    template <class T> void EnQue(const LocalTensor<T>& tensor) {}
    template <class T> void FreeTensor(LocalTensor<T>& tensor) {}
    TBuffAddr GetBufferAddr(TBufHandle handle)
    {
        const LocalTensor<uint8_t> whole = Get<uint8_t>();
        return {whole.GetSize(), whole.address_.bufferAddr, handle, (uint8_t)pos};
    }

    void InitStartBufHandle(TBufHandle startBufhandle, uint8_t num, uint32_t len);
    template <class T> void InitBufHandle(T* bufPool, uint32_t index, TBufHandle bufhandle, uint32_t curPoolAddr, uint32_t len)
    {
        bufPool->tBufPoolImpl.AddBuffer(*this, curPoolAddr, len);
    }
};
}
