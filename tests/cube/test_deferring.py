"""Tickets, snapshots and pending sums are invisible: everything sees the bytes that it would have seen without them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from ascendc_emu.library.basic.cube import snapshots, tickets
from ascendc_emu.machine.core import Core
from tests.cube.bench import matrix, nz, product, run, store

PREFACE = """
template <class T> __aicore__ void ToNz(int address, GM_ADDR source, int skip, int rows, int columns, int pitch) {
    DataCopy(At<T>(TPosition::A1, address), Gm<T>(source)[skip], Nd2NzParams(1, rows, columns, 0, pitch, rows, 1, 0));
}
// The 32 x 32 halves at an address of L1, as the left or the right operand.
__aicore__ void Left(int address) {
    for (int row = 0; row < 2; ++row) {
        LoadData(At<half>(TPosition::A2, 1024 * row), At<half>(TPosition::A1, address), {uint16_t(row), 2, 2, 0, 0, false, 0});
    }
}
__aicore__ void Right(int address) {
    for (int row = 0; row < 2; ++row) {
        LoadData(At<half>(TPosition::B2, 1024 * row), At<half>(TPosition::A1, address), {uint16_t(row), 2, 2, 0, 0, true, 0});
    }
}
__aicore__ void Add(bool first = false) {
    Mmad(At<float>(TPosition::CO1), At<half>(TPosition::A2), At<half>(TPosition::B2), MmadParams(32, 32, 32, 0, false, first));
}
"""
A, B = matrix("half", 32, 32), matrix("half", 32, 32, 1)
FETCH = ["ToNz<half>(0, a, 0, 32, 32, 32)", "ToNz<half>(4096, b, 0, 32, 32, 32)"]
LOAD = ["Left(0)", "Right(4096)"]


def results(folder, steps, names="c", **outputs):
    outputs |= dict.fromkeys(names, "float:32x32")
    return run(folder, "2201", steps, outputs, preface=PREFACE, a=A, b=B).clean()


def test_copies_and_dumps_see_the_bytes(tmp_path):
    steps = [
        *FETCH,
        "DataCopy(Gm<half>(l1), At<half>(TPosition::A1), 1024)",
        "DumpTensor(At<half>(TPosition::A1, 4096), 1, 16)",
        *(*LOAD, "Add(true)", "DumpTensor(CO1<float>, 2, 16)", "Add()", store(32, 32)),
    ]
    result = results(tmp_path, steps, l1="half:1024")
    assert_array_equal(result.outputs["l1"], nz(A).ravel())
    dumped = [
        [float(each) for each in line.strip("[]").split(",")] for line in result.stdout.split("\n") if line[:1] == "["
    ]
    assert_array_equal(dumped, [B[0, :16], product(A, B)[0, :16]])
    assert_array_equal(result.outputs["c"], 2 * product(A, B))


def test_overwriting_a_source_changes_only_later_loads(tmp_path):
    steps = [
        *(*FETCH, "Gm<half>(a).SetValue(0, 9)"),
        "DataCacheCleanAndInvalid<half, CacheLine::ENTIRE_DATA_CACHE>(Gm<half>(a))",
        *(*LOAD, "Add(true)", FETCH[0], store(32, 32)),  # GM had changed before the load, and L1 after it.
        *(*LOAD, "Add(true)", "Fill(A2<half>, InitConstValueParams<half>(1, 1, 0, 1))", store(32, 32, name="d")),
        *("Add(true)", store(32, 32, name="e")),
        "DataCopy(Gm<half>(a), At<half>(TPosition::A1, 4096), 1024)",
        *(FETCH[0], "Fill(At<half>(TPosition::A1, 32), InitConstValueParams<half>(1, 1, 0, 2))", *LOAD),
        *("Add(true)", store(32, 32, name="f")),
    ]
    outputs = results(tmp_path, steps, "cdef").outputs
    stored, filled, copied = A.copy(), A.copy(), nz(B).reshape(32, 32).copy()
    stored[0, 0], filled[:16, :16], copied[1, :16] = 9, 1, 2
    for name, left in zip("cdef", (A, stored, filled, copied), strict=True):
        assert_array_equal(outputs[name], product(left, B), name)


def test_replaced_snapshots_do_not_pile_up():
    shelf, rows = snapshots.Shelf(), np.zeros((1024, 1024), np.uint8)
    for place in range(8):
        shelf.add(place, rows)
    assert not shelf.is_full
    for _ in range(8):
        shelf.add(0, rows)
    assert shelf.is_full


def test_sums_that_overlap_and_fractals_from_several_copies(tmp_path):
    steps = [
        *(*FETCH, "ToNz<half>(1024, b, 16, 32, 16, 32)", *LOAD, "Add(true)"),
        "Mmad(CO1<float>[512], A2<half>, B2<half>, MmadParams(32, 16, 16, 0, false, true))",
        *("Add()", store(32, 32)),
    ]
    left = np.hstack([A[:, :16], B[:, 16:]])
    narrow = product(np.vstack([left[:16, :16], left[:16, 16:]]), B[:16, :16])
    expected = product(left, B) + np.hstack([product(left, B)[:, :16], narrow])
    assert_array_equal(results(tmp_path, steps).outputs["c"], expected)


def test_rounding_depends_on_nothing_but_the_mmads(tmp_path, monkeypatch):
    """Not on a debugger that reads every memory at every step, on tickets, or on how often the shelf fills."""
    random, depth = np.random.default_rng(0), 21 * 32
    a, b = (random.normal(size=shape).astype(np.float16) for shape in ((32, depth), (depth, 32)))
    steps = [
        f"for (int k = 0; k < {depth}; k += 32) {{ ToNz<half>(0, a, k, 32, 32, {depth})",
        *("ToNz<half>(4096, b, k * 32, 32, 32, 32)", *LOAD, "Add(k == 0)", "}", store(32, 32)),
    ]

    def bits():
        return run(tmp_path, "2201", steps, {"c": "float:32x32"}, preface=PREFACE, a=a, b=b).clean().outputs["c"]

    def peeking(core, pipe=None):
        assert all(len(memory.data) for memory in core.group.memories.values())
        barrier(core, pipe)

    plain, barrier = bits(), Core.barrier
    assert_allclose(plain, product(a, b), atol=1e-4)
    for change in (
        (snapshots, "MOST_BYTES", snapshots.MOST_BYTES),
        (snapshots, "MOST_BYTES", 20000),
        (Core, "barrier", peeking),
        (tickets.Slots, "of", lambda *_: None),
    ):
        with monkeypatch.context() as patch:
            patch.setattr(*change)
            assert bits().tobytes() == plain.tobytes(), change


@pytest.mark.parametrize("type", ["half", "bfloat16_t", "float", "int8_t", "fp8_e4m3fn_t"])
def test_every_width_of_element_travels_as_tickets(tmp_path, monkeypatch, type):
    a, b, total = matrix(type, 32, 128), matrix(type, 48, 128, 1), "int32_t" if type == "int8_t" else "float"
    steps = [f"ToNz<{type}>(0, a, 0, 32, 128, 128)", f"ToNz<{type}>(32768, b, 0, 48, 128, 128)"]
    for start, depth in ((0, 64), (2 * a.itemsize, 61)):
        for side, address, down in (("A2", 0, 2), ("B2", 32768, 3)):
            params = f"LoadData2DParamsV2(0, {start}, {down}, {2 * a.itemsize}, {down}, {down}, false, 0)"
            steps.append(f"LoadData({side}<{type}>, At<{type}>(TPosition::A1, {address}), {params})")
        steps.append(f"Mmad(CO1<{total}>, A2<{type}>, B2<{type}>, MmadParams(30, 40, {depth}, 0, false, {start} == 0))")
    monkeypatch.delattr(tickets, "_fractals")
    result = run(tmp_path, "3510", [*steps, store(30, 40, total)], {"c": f"{total}:30x40"}, preface=PREFACE, a=a, b=b)
    assert_array_equal(result.clean().outputs["c"], product(a[:30, :125], b[:40, :125].T))
