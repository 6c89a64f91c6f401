import numpy as np
import pytest

from tests.resources.kernels import marked, passes, run_kernel

# Each core publishes one data block by DMA, and reads another core's.
SHARING = """
__aicore__ LocalTensor<int32_t> Tile(int at) { return LocalTensor<int32_t>(TPosition::VECIN, 1024 * at, 256); }
__aicore__ void Publish(GM_ADDR y, int slot, int32_t value) {
    Duplicate(Tile(0), value, 8);
    PipeBarrier<PIPE_ALL>();
    DataCopy(Global<int32_t>(y)[8 * slot], Tile(0), 8);
}
__aicore__ int32_t Fetch(GM_ADDR y, int slot) {
    DataCopy(Tile(1), Global<int32_t>(y)[8 * slot], 8);
    PipeBarrier<PIPE_ALL>();
    return Tile(1)(0);
}"""
BARRIERS = {
    "SyncAll": "SyncAll();",
    "software": "SyncAll(flags, scratch);",
    "used cores": "SyncAll(flags, scratch, 4);",
    "mode 0": "CrossCoreSetFlag<0, PIPE_MTE3>(1); CrossCoreWaitFlag(1);",
    "old spelling": "ffts_cross_core_sync(PIPE_MTE3, GetffstMsg(0, 3)); wait_flag_dev(3);",
    "IB": "IBSet(flags, scratch, me, 1); IBWait(flags, scratch, next, 1);",
    "group": "GroupBarrier<PipeMode::MTE3_MODE> all(w, 4, 4); EXPECT(2048, all.GetWorkspaceLen());"
    "for (int i = 0; i < 3; ++i) { all.Arrive(me); all.Wait(me); }",
    "scalar poll": "PipeBarrier<PIPE_ALL>(); WriteGmByPassDCache(flags.GetPhyAddr(16 * me), 1);\n"
    "do { DataCacheCleanAndInvalid<int32_t, CacheLine::SINGLE_CACHE_LINE, DcciDst::CACHELINE_OUT>(flags[16 * next]); }\n"
    "while (flags(16 * next) != 1);",
    "bypassing poll": "PipeBarrier<PIPE_ALL>(); flags(16 * me) = 1;"
    "DataCacheCleanAndInvalid<int32_t, CacheLine::ENTIRE_DATA_CACHE>(flags); DataSyncBarrier<MemDsbT::DDR>();"
    "for (int tries = 0; ReadGmByPassDCache(flags.GetPhyAddr(16 * next)) != 1; ++tries) {}",
    "DMA poll": "PipeBarrier<PIPE_ALL>(); Publish(w, me, 1); while (Fetch(w, next) != 1) {}",
}


def exchange(run, folder, barrier, **options):
    body = f"""auto flags = Global<int32_t>(w); auto scratch = Tile(2);
    int me = GetBlockIdx(), next = (me + 1) % 4;
    Publish(y, me, 10 + me);
    {barrier}
    EXPECT(10 + next, Fetch(y, next));"""
    buffers = {"inputs": {"w": np.zeros(512, np.int32)}, "outputs": {"y": ":int32:32"}}
    return run(folder, body, "GM_ADDR y, GM_ADDR w", SHARING, blocks=4, **buffers, **options)


@pytest.mark.parametrize("name", BARRIERS)
def test_a_core_sees_what_another_wrote_before_they_met(tmp_path, name):
    exchange(passes, tmp_path, BARRIERS[name], seed=1)


def test_sync_all_on_chosen_pipes(tmp_path):
    barrier = "static constexpr SyncAllConfig config = {PIPE_MTE3, PIPE_MTE2}; SyncAll<true, config>();"
    exchange(passes, tmp_path, barrier, target="3510")


def test_blocks_take_turns_in_order(tmp_path):
    body = """auto flags = Global<int32_t>(w); auto scratch = Tile(2);
    InitDetermineComputeWorkspace(flags, scratch);
    for (int round = 0; round < 2; ++round) {
        WaitPreBlock(flags, scratch);
        Publish(y, 0, (round || GetBlockIdx() ? 10 * Fetch(y, 0) : 0) + GetBlockIdx() + 1);
        NotifyNextBlock(flags, scratch);
    }"""
    options = {"inputs": {"w": np.ones(64, np.int32)}, "outputs": {"y": ":int32:8"}, "blocks": 3, "seed": 3}
    assert passes(tmp_path, body, "GM_ADDR y, GM_ADDR w", SHARING, **options).outputs["y"][0] == 123123


@pytest.mark.parametrize("target", ["2201", "3510"])
def test_flags_within_a_group(tmp_path, target):
    body = """
    SetNextTaskStart(); WaitPreTaskEnd();
    if ASCEND_IS_AIV {
        EXPECT(GetBlockIdx(), block_idx * GetTaskRatio() + GetSubBlockIdx());
        EXPECT(2, GetSubBlockNum()); EXPECT(2, GetBlockNum()); EXPECT(2, get_block_num());
        Publish(y, GetBlockIdx(), GetBlockIdx());
        CrossCoreSetFlag<1, PIPE_MTE3>(0); CrossCoreWaitFlag<1>(0);
        EXPECT(GetBlockIdx() ^ 1, Fetch(y, GetBlockIdx() ^ 1));
        CrossCoreSetFlag<2, PIPE_MTE3>(1);
    } else {
        CrossCoreWaitFlag<2>(1);
        EXPECT(2 * GetBlockIdx() + 1, Global<int32_t>(y)(16 * GetBlockIdx() + 8));
    }
    SyncAll<false>();
    if ASCEND_IS_AIV { EXPECT(3 - GetBlockIdx(), Fetch(y, 3 - GetBlockIdx())); }
    #if __NPU_ARCH__ == 3510
    if ASCEND_IS_AIC { CrossCoreSetFlag<4, PIPE_FIX>(16 + 5); CrossCoreWaitFlag<4>(16 + 6); }
    else if (GetSubBlockIdx() == 1) { CrossCoreWaitFlag<4>(5); CrossCoreSetFlag<4, PIPE_V>(6); }
    #endif
    Async<EngineType::AIC, Say>(5);"""
    before = SHARING + '__aicore__ void Say(int number) { PRINTF("said %d\\n", number); }'
    options = {"outputs": {"y": ":int32:32"}, "blocks": 2, "cores": "__mix__(1, 2)", "target": target}
    said = [
        line for line in passes(tmp_path, body, "GM_ADDR y", before, **options).stdout.splitlines() if "said" in line
    ]
    assert sorted(said) == ["[AIC Block 0/2] said 5", "[AIC Block 1/2] said 5"]


HANGS = {
    "skipped": ("if (GetBlockIdx()) SyncAll();", 2),
    "too many blocks": ("SyncAll();", 49),
    "no cube": ("SyncAll<false>();", 1),
    "no set": ("IBWait(Global<int32_t>(w), Tile(0), 1, 0);", 2),
    "spin": ("while (ReadGmByPassDCache((__gm__ int32_t*)w) == 0) {}", 2),
    "DMA spin": ("while (Fetch(w, 0) == 0) {}", 1),
}


@pytest.mark.parametrize("name", HANGS)
def test_a_hang_is_reported_at_once(tmp_path, name):
    body, blocks = HANGS[name]
    result = run_kernel(tmp_path, body, "GM_ADDR w", SHARING, inputs={"w": np.zeros(64, np.int32)}, blocks=blocks)
    assert result.codes == ["sync-deadlock"], result.report


def test_a_long_loop_over_one_word_is_no_hang(tmp_path):
    body = "int i = 0; while (Global<int32_t>(w)(0) + ++i < 5000) {} EXPECT(5000, i);"
    passes(tmp_path, body, "GM_ADDR w", inputs={"w": np.zeros(8, np.int32)})


@pytest.mark.parametrize(("sets", "code"), [(1, "sync-leftover-cross-core-flag"), (16, "sync-counter-overflow")])
def test_cross_core_flags_that_nothing_waits_for(tmp_path, sets, code):
    result = run_kernel(tmp_path, f"for (int i = 0; i < {sets}; ++i) CrossCoreSetFlag<0, PIPE_V>(2); // set")
    assert (result.codes, marked(result, result.diagnostics[0].location)) == ([code], "set")


ORDERS = {
    "set_flag": "set_flag(PIPE_MTE2, PIPE_MTE3, EVENT_ID1); wait_flag(PIPE_MTE2, PIPE_MTE3, EVENT_ID1);",
    "TQueSync": "TQueSync<PIPE_MTE2, PIPE_MTE3> sync; sync.SetFlag(0); sync.WaitFlag(0);",
    "SetFlag": "SetFlag<HardEvent::MTE2_MTE3>(0); WaitFlag<HardEvent::MTE2_MTE3>(0);",
    "pipe_barrier": "pipe_barrier(PIPE_ALL);",
    "Nop": "Nop<2>();",
    "mutex": "ReleaseMutexID(AllocMutexID()); EXPECT(0, AllocMutexID()); MutexID id = AllocMutexID(); EXPECT(1, id);"
    "Mutex::Lock<PIPE_MTE2>(id); Mutex::Unlock<PIPE_MTE2>(id); Mutex::Lock<PIPE_MTE3>(id); Mutex::Unlock<PIPE_MTE3>(id);",
}


def copy_through(folder, between):
    body = f"DataCopy(Tile(0), Global<int32_t>(x), 8); {between} DataCopy(Global<int32_t>(x)[8], Tile(0), 8);"
    return run_kernel(folder, body, "GM_ADDR x", SHARING, inputs={"x": np.zeros(16, np.int32)}, target="3510")


@pytest.mark.parametrize("name", ORDERS)
def test_ways_to_order_two_pipes(tmp_path, name):
    assert copy_through(tmp_path, ORDERS[name]).clean().stdout == ""


def test_a_mutex_orders_only_its_own_id_and_must_be_paired(tmp_path):
    between = (
        "Mutex::Lock<PIPE_MTE2>(0); Mutex::Unlock<PIPE_MTE2>(0); Mutex::Lock<PIPE_MTE3>(1); Mutex::Unlock<PIPE_V>(1);"
    )
    assert copy_through(tmp_path, between).codes == ["sync-mutex-unpaired", "race-read-after-write"]


SERVER = """
struct Order { CubeGroupMsgHead head; uint8_t skips; int32_t value; int32_t slot; uint64_t rest[6]; };
struct Totals { GM_ADDR results; };
template <class Engine, class Message> struct Server {
    __aicore__ static void Init(Server&, Engine& engine, GM_ADDR results) { engine.results = results; }
    __aicore__ static void Call(Engine& engine, __gm__ Message* message, CubeResGroupHandle<Message>& handle) {
        auto total = (__gm__ int32_t*)engine.results + message->slot;
        WriteGmByPassDCache(total, ReadGmByPassDCache(total) + message->value);
        int skips = message->skips;
        for (int i = 1; i <= skips; ++i) handle.FreeMessage(message + i, CubeMsgState::FAKE);
        handle.SetSkipMsg(skips);
        handle.FreeMessage(message);
    }
};"""


def test_cube_cores_serve_the_messages_of_vector_cores(tmp_path):
    body = """KfcWorkspace area(w);
    area.UpdateKfcWorkspace(64);
    auto handle = CreateCubeResGroup<1, Totals, Server, Order>(area, 0, 4, 4, y);
    EXPECT(w + 64 + 16 * 64, area.GetKfcWorkspace());
    if ASCEND_IS_AIV {
        int me = GetBlockIdx();
        handle.AssignQueue(me);
        for (int round = 1; round <= 6; ++round) {
            Order order = {{CubeMsgState::VALID, uint8_t(me)}, round == 2, round * (me + 1), me};
            auto message = handle.AllocMessage();
            auto offset = round == 2 && me % 2 ? handle.PostFakeMsg(message) : handle.PostMessage(message, order);
            if (round == 5) handle.Wait(offset);
            if (round == 6) while (!handle.Wait<false>(offset)) {}
        }
        EXPECT((me % 2 ? 19 : 21) * (me + 1), ReadGmByPassDCache((__gm__ int32_t*)y + me));
        handle.SetQuit(handle.AllocMessage());
    }"""
    inputs = {"w": np.zeros(2048, np.uint8), "y": np.zeros(4, np.int32)}
    passes(tmp_path, body, "GM_ADDR w, GM_ADDR y", SERVER, cores="__mix__(1, 2)", blocks=2, inputs=inputs)
