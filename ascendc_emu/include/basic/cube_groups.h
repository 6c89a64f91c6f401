// Cube cores that serve messages from vector cores ("Cube分组管理"). Each cube core has four rows of messages in GM,
// with a column for each of its queues, and goes through them row by row.
#include "basic/constants.h"
#include "basic/handshakes.h"
#include "basic/system.h"
#include "rules.h"

namespace AscendC {
enum class CubeMsgState : uint8_t { FREE, VALID, QUIT, FAKE };
struct CubeGroupMsgHead {
    CubeMsgState msgState = CubeMsgState::FREE;
    uint8_t aivID;
};
template <int32_t ActualFuncId, int32_t ExpectFuncId> struct IsEqual {};
template <int32_t FuncId> struct IsEqual<FuncId, FuncId> { using Type = void; };

class [[archs(2201, 3510)]] KfcWorkspace {
public:
    KfcWorkspace(GM_ADDR workspace) : next_(workspace) {}
    void UpdateKfcWorkspace(uint32_t offset) { next_ += offset; }
    GM_ADDR GetKfcWorkspace() { return next_; }

private:
    GM_ADDR next_;
};

template <class CubeMsgType> class [[archs(2201, 3510)]] CubeResGroupHandle {
    using Message = __gm__ CubeMsgType*;

public:
    CubeResGroupHandle() = default;
    // Blocks are counted in vector cores, two to a cube core.
    CubeResGroupHandle(GM_ADDR workspace, uint8_t blockStart, uint8_t blockSize, uint8_t msgQueueSize, uint8_t evtIDIn)
        : area_((Message)workspace), firstCube_(blockStart / 2), cubes_(blockSize / 2), queues_(msgQueueSize), width_(DivCeil(queues_, cubes_))
    {
        ::ascemu::expect(blockStart % 2 == 0 && blockSize % 2 == 0, "blockStart and blockSize of a cube group must be even", "they count vector cores");
        ::ascemu::expect(blockStart / 2 + cubes_ <= GetBlockNum(), "a cube group reaches past the last core", "");
        ::ascemu::expect((cubes_ - 1) * width_ < queues_ && queues_ <= 2 * GetBlockNum(),
                         "a cube group needs a message queue for each cube core, and at most one for each vector core", "");
        head_ = area_;
    }
    void AssignQueue(uint8_t queueIdIn)
    {
        if ASCEND_IS_AIV { ::ascemu::expect(queueIdIn < queues_, "the queue of AssignQueue must be below msgQueueSize", ""); }
        head_ = area_ + queueIdIn / width_ * ROWS * width_ + queueIdIn % width_;
    }

    template <PipeMode pipeMode = PipeMode::SCALAR_MODE> Message AllocMessage()
    {
        if ASCEND_IS_AIC { return head_; }
        Message msg = head_ + row_++ % ROWS * width_;
        Await(msg, CubeMsgState::FREE, true, true);
        return msg;
    }
    template <PipeMode pipeMode = PipeMode::SCALAR_MODE> uint16_t PostMessage(Message msg, CubeMsgType& msgInput)
    {
        if ASCEND_IS_AIV {
            *msg = msgInput;
            Publish(msg, msgInput.head.msgState, pipeMode);
        }
        return msg - head_;
    }
    uint16_t PostFakeMsg(Message msg) { if ASCEND_IS_AIV { Publish(msg, CubeMsgState::FAKE); } return msg - head_; }
    void SetQuit(Message msg) { if ASCEND_IS_AIV { Publish(msg, CubeMsgState::QUIT); } }
    template <bool sync = true> bool Wait(uint16_t offset) { return g_coreType == AIC || Await(head_ + offset, CubeMsgState::FREE, true, sync); }

    uint16_t FreeMessage(Message msg) { if ASCEND_IS_AIC { Publish(msg, CubeMsgState::FREE); } return msg - head_; }
    uint16_t FreeMessage(Message msg, CubeMsgState waitState)
    {
        ::ascemu::expect(waitState != CubeMsgState::QUIT && waitState != CubeMsgState::FREE, "waitState of FreeMessage cannot be QUIT or FREE", "");
        if ASCEND_IS_AIC { Await(msg, waitState, true, true); }
        return FreeMessage(msg);
    }
    void SetSkipMsg(uint8_t skipCnt) { column_ += skipCnt; }

    uint32_t AreaBytes() { return cubes_ * ROWS * width_ * sizeof(CubeMsgType); }
    // A cube core of the group stays here until each of its queues has quit.
    template <class Engine, class CallBack> void Serve(GM_ADDR tiling)
    {
        const uint32_t cube = GetBlockIdx() - firstCube_;
        if (cube >= cubes_) return;
        Engine engine;
        CallBack callBack;
        callBack.Init(callBack, engine, tiling);
        head_ = area_ + cube * ROWS * width_;
        const uint32_t columns = cube + 1 < cubes_ ? width_ : queues_ - cube * width_;
        for (uint64_t open = (1ull << columns) - 1; open; ++row_) {
            for (column_ = 0; column_ < columns; ++column_) {
                if (!(open >> column_ & 1)) continue;
                Message msg = head_ + row_ % ROWS * width_ + column_;
                Await(msg, CubeMsgState::FREE, false, true);
                if (msg->head.msgState == CubeMsgState::QUIT) open ^= 1ull << column_;
                else callBack.Call(engine, msg, *this);
            }
        }
    }

private:
    static constexpr uint32_t ROWS = 4;
    static void Publish(Message msg, CubeMsgState state, PipeMode pipeMode = PipeMode::SCALAR_MODE);
    // Whether the message is, or if not `equal` is not, in this state.
    static bool Await(Message msg, CubeMsgState state, bool equal, bool blocks);
    Message area_ = nullptr;
    uint32_t firstCube_ = 0;
    uint32_t cubes_ = 0;
    uint32_t queues_ = 0;
    uint32_t width_ = 0;
    Message head_ = nullptr;
    uint32_t row_ = 0;
    uint32_t column_ = 0;
};

template <int groupID, class MatmulApiType, template <class, class> class CallBack, class CubeMsgType>
CubeResGroupHandle<CubeMsgType> CreateCubeResGroup(KfcWorkspace& desc, uint8_t blockStart, uint8_t blockSize, uint8_t msgQueueSize, GM_ADDR tiling)
{
    CubeResGroupHandle<CubeMsgType> handle(desc.GetKfcWorkspace(), blockStart, blockSize, msgQueueSize, 0);
    desc.UpdateKfcWorkspace(handle.AreaBytes());
    if ASCEND_IS_AIC { handle.template Serve<MatmulApiType, CallBack<MatmulApiType, CubeMsgType>>(tiling); }
    return handle;
}
}
