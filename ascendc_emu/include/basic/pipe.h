// TPipe and buffer pools, which give memory to queues ("资源管理").
#include "basic/flags.h"
#include "basic/queue.h"
#include "basic/std.h"
#include "rules.h"

namespace AscendC {
struct DataCopyParams;
#define __NOT_FOR_310B [[documented_on(1001, 2002, 2201, 3510)]]
#define __SAME_MEMORY [[documented_if(GetPhyType(T::poolPos) == GetPhyType(U::poolPos), "the two pools must be in one memory")]]

// What TBufPool and a user's own pool are made of.
class [[native]] TBufPoolImpl {
public:
    TBufPoolImpl();
    ~TBufPoolImpl();
    __NOT_FOR_310B void Reset();
    template <class T> [[changes_state]] bool InitBuffer(T& que, uint8_t num, uint32_t len, TPosition pos, uint32_t bufIDSize);
    template <class T> void AddBuffer(T& que, uint32_t address, uint32_t len);
    [[changes_state]] bool Divide(TBufPoolImpl& part, uint32_t len);
    [[changes_state]] bool Share(TBufPoolImpl& part, uint32_t len);
    __NOT_FOR_310B uint32_t GetCurAddr() const;
    __NOT_FOR_310B void SetCurAddr(uint32_t address);
    __NOT_FOR_310B uint8_t GetCurBufSize() const;
    __NOT_FOR_310B void SetCurBufSize(uint8_t count);
};

template <TPosition pos, uint32_t bufIDSize = 4> class __NOT_FOR_310B [[documented_if(bufIDSize <= 16, "bufIDSize is at most 16")]]
    [[requires(GetPhyType(pos) == Hardware::UB || GetPhyType(pos) == Hardware::L1 || (__ASCEMU_ARCH__ == 3510 && pos == TPosition::CO1),
               "is for the UB and L1, and on 3510 L0C")]] TBufPool {
public:
    static constexpr TPosition poolPos = pos;
    static constexpr bool isTbufPool = true;
    static constexpr uint32_t __buffers = bufIDSize;
    template <class T> bool InitBuffer(T& que, uint8_t num, uint32_t len) { return tBufPoolImpl.InitBuffer(que, num, len, pos, bufIDSize); }
    template <TPosition bufPos> bool InitBuffer(TBuf<bufPos>& buf, uint32_t len) { return tBufPoolImpl.InitBuffer(buf, 1, len, pos, bufIDSize); }
    template <class T> [[documented_if(T::__buffers <= bufIDSize, "a part has no more buffers than its pool")]]
    bool InitBufPool(T& bufPool, uint32_t len) { return tBufPoolImpl.Divide(bufPool.tBufPoolImpl, len); }
    template <class T, class U> __SAME_MEMORY bool InitBufPool(T& bufPool, uint32_t len, U& shareBuf) { return shareBuf.tBufPoolImpl.Share(bufPool.tBufPoolImpl, len); }
    void Reset() { tBufPoolImpl.Reset(); }
    TBufPoolImpl tBufPoolImpl;
};

// How the vendor's TPipe differs between chips.
enum class TPipeKind { PLAIN, RAISES_CUBE_FLAGS, MUTEXES_ON_VECTOR_CORES };

class [[native]] TPipe {
public:
#if __ASCEMU_ARCH__ == 2201
    TPipe(TPipeKind kind = TPipeKind::RAISES_CUBE_FLAGS);
#elif __ASCEMU_ARCH__ == 3510
    TPipe(TPipeKind kind = TPipeKind::MUTEXES_ON_VECTOR_CORES);
#else
    TPipe(TPipeKind kind = TPipeKind::PLAIN);
#endif
    ~TPipe();
    void Init();
    void Reset();
    void Destroy();
    void DestroyWithoutPipeAll();

    template <class T> [[requires(T::isTQue, "a TBuf takes InitBuffer(buf, len), with no count")]] [[changes_state]] bool InitBuffer(T& que, uint8_t num, uint32_t len);
    template <TPosition bufPos> [[changes_state]] bool InitBuffer(TBuf<bufPos>& buf, uint32_t len);
    template <class T, class U, class V, class... Addrs> bool InitBuffer(T& que, const Std::tuple<U, V>& addr0, const Addrs&... addrs)
    {
        que.InitStartBufHandle(nullptr, 1 + sizeof...(addrs), 0);
        AddBuffer(que, Std::get<0>(addr0), Std::get<1>(addr0));
        (AddBuffer(que, Std::get<0>(addrs), Std::get<1>(addrs)), ...);
        return true;
    }
    template <class T> bool InitBufPool(T& bufPool, uint32_t len) { return Divide(bufPool.tBufPoolImpl, len, T::poolPos); }
    template <class T, class U> __SAME_MEMORY bool InitBufPool(T& bufPool, uint32_t len, U& shareBuf) { return shareBuf.tBufPoolImpl.Share(bufPool.tBufPoolImpl, len); }
    template <TPosition pos, class T> LocalTensor<T> GetAbsAddr(int32_t offset, int32_t size) const { return LocalTensor<T>(pos, offset, size); }

    template <HardEvent evt> __NOT_FOR_310B [[changes_state]] TEventID AllocEventID();
    template <HardEvent evt> __NOT_FOR_310B void ReleaseEventID(TEventID id);
    template <HardEvent evt> TEventID FetchEventID();
    TEventID FetchEventID(HardEvent evt);
    // A local tensor's address is already counted from the start of its memory.
    __CPU_DEBUGGER_ONLY uint8_t* GetBaseAddr(int8_t logicPos) { return nullptr; }

    // The spill area is in GM or L1. Each transfer is fenced from the vector work on both sides of it.
    template <class T> __NOT_FOR_310B void InitSpmBuffer(const GlobalTensor<T>& workspace, int32_t bufferSize);
    [[runs_on(1001, 2002)]] void InitSpmBuffer(int32_t bufferSize)
    {
        TBuf<TPosition::A1> area;
        InitBuffer(area, bufferSize);
        InitSpmBuffer(area.Get<uint8_t>(), bufferSize);
    }
    template <class T> __NOT_FOR_310B void WriteSpmBuffer(const LocalTensor<T>& writeBuffer, const DataCopyParams& copyParams, int32_t writeOffset = 0) { Spill<true>(writeBuffer, copyParams, writeOffset); }
    template <class T> __NOT_FOR_310B void WriteSpmBuffer(const LocalTensor<T>& writeBuffer, int32_t writeSize, int32_t writeOffset = 0) { Spill<true>(writeBuffer, writeSize, writeOffset); }
    template <class T> __NOT_FOR_310B void ReadSpmBuffer(const LocalTensor<T>& readBuffer, const DataCopyParams& copyParams, int32_t readOffset = 0) { Spill<false>(readBuffer, copyParams, readOffset); }
    template <class T> __NOT_FOR_310B void ReadSpmBuffer(const LocalTensor<T>& readBuffer, int32_t readSize, int32_t readOffset = 0) { Spill<false>(readBuffer, readSize, readOffset); }

private:
    template <class T> void AddBuffer(T& que, uint32_t address, uint32_t len);
    [[changes_state]] bool Divide(TBufPoolImpl& part, uint32_t len, TPosition pos);
    void InitSpmBuffer(const LocalTensor<uint8_t>& area, int32_t bufferSize);
    template <class T> GlobalTensor<T> SpillArea();
    template <bool out, class T, class Extent> void Spill(const LocalTensor<T>& local, Extent extent, int32_t offset)
    {
        uint64_t bytes = 0;
        if constexpr (std::is_class<Extent>::value) {
            const uint32_t gap = out ? extent.dstStride : extent.srcStride;
            bytes = ((extent.blockLen + gap) * extent.blockCount - gap) * 32ull;
        } else {
            extent = extent ? extent : GetShapeSize(local.GetShapeInfo());
            bytes = extent * sizeof(T);
        }
        ::ascemu::expect(offset * sizeof(T) + bytes <= SpillArea<uint8_t>().GetSize(), "this transfer runs past the end of the SPM buffer",
                         "give InitSpmBuffer a larger size");
        PipeBarrier<PIPE_ALL>();
        if constexpr (out) DataCopy(SpillArea<T>()[offset], local, extent);
        else DataCopy(local, SpillArea<T>()[offset], extent);
        PipeBarrier<PIPE_ALL>();
    }
};

template <class T, TPosition pos> [[changes_state]] bool PopStackBuffer(LocalTensor<T>& popLocal);
}

AscendC::TPipe* GetTPipePtr();
namespace AscendC { using ::GetTPipePtr; }

#define EXTERN_IMPL_BUFPOOL(name, position, count) \
public: \
    static constexpr AscendC::TPosition poolPos = position; \
    static constexpr int bufIDSize = count, __buffers = count; \
    static constexpr bool isTbufPool = true; \
    __aicore__ void Init() { tBufPoolImpl.Reset(); } \
    __aicore__ void Reset() { tBufPoolImpl.Reset(); } \
    __aicore__ AscendC::TBufHandle GetBufHandle(uint8_t offset) \
    { \
        ::ascemu::expect(offset < count, "GetBufHandle is given an offset beyond the pool's buffers", "give EXTERN_IMPL_BUFPOOL a larger count"); \
        return handles_ + offset; \
    } \
    __aicore__ uint32_t GetCurAddr() { return tBufPoolImpl.GetCurAddr(); } \
    __aicore__ void SetCurAddr(uint32_t curAddr) { tBufPoolImpl.SetCurAddr(curAddr); } \
    __aicore__ uint8_t GetCurBufSize() { return tBufPoolImpl.GetCurBufSize(); } \
    __aicore__ void SetCurBufSize(uint8_t curBufSize) { tBufPoolImpl.SetCurBufSize(curBufSize); } \
    AscendC::TBufPoolImpl tBufPoolImpl; \
private: \
    uint8_t handles_[count]
