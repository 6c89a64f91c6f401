"""Warp operations and atomics, against their pages' definitions."""

import numpy as np

from tests.simt.support import assert_table, run_both

T = np.arange(64)
LANE = T % 32
X = np.random.default_rng(1).integers(-50, 50, 64).astype(np.int32)


def per_warp(function, values):
    return np.repeat([function(row) for row in values.reshape(2, 32)], 32)


def ballot(bits):
    return per_warp(lambda row: sum(1 << int(lane) for lane in np.flatnonzero(row)), bits)


def test_warp_operations(tmp_path):
    head = """__aicore__ long joined(int t) {  // Branches meet again, in a loop's pass and after its last.
        long sum = 0;
        for (int i = 0; i < 2; i++) { sum += asc_reduce_add(1); if (t % 4 == 0) sum += 100 * asc_reduce_add(1); }
        for (int i = 0; i < t % 2 * 2; i++) sum += 10000 * asc_reduce_add(1);
        return sum + 1000000 * asc_reduce_add(1);
    }"""
    table = {
        "asc_shfl(x, 21, 16)": X[T // 16 * 16 + 5],
        "asc_shfl_up(x, 2, 16)": X[np.where(T % 16 >= 2, T - 2, T)],
        "asc_shfl_down((float)x, 3)": X[np.where(LANE < 29, T + 3, T)],
        "asc_shfl_xor((long)x, 1)": X[T ^ 1],
        "asc_shfl_xor(x, 8, 16)": X[T ^ 8],
        "(int)asc_shfl(make_half2(0, x), 31 - t % 32).y": X[T ^ 31],
        "asc_ballot(x > 0)": ballot(X > 0),
        "x > 0 ? asc_activemask() : 0": ballot(X > 0) * (X > 0),
        "asc_all(t != 40) + 2 * asc_any(t == 40)": 1 + (T >= 32),
        "asc_reduce_add(x)": per_warp(np.sum, X),
        "(int)asc_reduce_max((half)x)": per_warp(np.max, X),
        "x > 0 ? asc_reduce_min(x) : 0": per_warp(lambda row: row[row > 0].min(), X) * (X > 0),
        "AscendC::Simt::WarpShflUpSync(x, 1)": X[np.where(LANE, T - 1, T)],
        "laneid()": LANE,
        "(unsigned)lanemask_le() + (long)(unsigned)lanemask_eq()": 3 * 2**LANE - 1,
        "(unsigned)lanemask_ge() - (unsigned)lanemask_gt() + lanemask_lt()": 2 * 2**LANE - 1,
        "joined(t)": 32000064 + 1600 * (T % 4 == 0) + 320000 * (T % 2),
    }
    assert_table(tmp_path, table, result="long", dtype="int64", head=head, x=X)


def test_atomics_take_turns(tmp_path):
    updates = {
        "add": lambda old, v: old + v,
        "sub": lambda old, v: (old - v) % 2**32,
        "exch": lambda old, v: v,
        "max": max,
        "min": min,
        "and": lambda old, v: old & v,
        "or": lambda old, v: old | v,
        "xor": lambda old, v: old ^ v,
        "inc": lambda old, v: 0 if old >= v else old + 1,
        "dec": lambda old, v: v if old == 0 or old > v else old - 1,
        "cas": lambda old, v: v if old == 30 else old,
    }
    body = "".join(
        f"seen[{at * 64} + t] = asc_atomic_{name}(cells + {at * 20} + t % (blockDim.x == 64 ? spread : 1), {'30, ' * (name == 'cas')}x[t]);"
        for at, name in enumerate(updates)
    )
    source = (
        f"__global__ void k(uint32_t* x, uint32_t* cells, uint32_t* seen, int spread) {{ int t = threadIdx.x; {body} }}"
    )
    for spread in 2, 20:
        cells, seen = np.full((11, 20), 30, np.uint32), np.zeros((11, 64), np.uint32)
        inputs = {"x": (X + 50).astype(np.uint32), "cells": cells.copy()}
        for at, update in enumerate(updates.values()):
            for t in range(64):
                seen[at, t] = cells[at, t % spread]
                cells[at, t % spread] = update(int(seen[at, t]), int(X[t]) + 50)
        outputs = {"cells": ":uint32:11x20", "seen": ":uint32:11x64"}
        found = run_both(tmp_path, source, threads=[64], inputs=inputs, outputs=outputs, scalars={"spread": spread})
        np.testing.assert_array_equal(found["cells"], cells)
        np.testing.assert_array_equal(found["seen"], seen)


def test_atomics_on_floats_and_pairs(tmp_path):
    source = """__global__ void k(float* out) {
        __ubuf__ half2 pair[2];
        __ubuf__ bfloat16_t narrow;
        __ubuf__ float wide;
        if (threadIdx.x == 0) pair[0] = pair[1] = make_half2(0, 1), narrow = 0, wide = 0;
        asc_syncthreads();
        asc_atomic_add(pair, make_half2(0.5f, threadIdx.x));
        asc_atomic_cas(pair + 1, make_half2(0, 1), make_half2(7, 8));
        asc_atomic_add(&narrow, 2);
        AscendC::Simt::AtomicMax(&wide, threadIdx.x * 1.5f);
        asc_syncthreads();
        asc_stcg((float4*)out, make_float4(pair[0].x, pair[0].y, narrow, wide));
        asc_stwt((float2*)out + 2, __half22float2(pair[1]));
        asc_syncthreads();
        assert(asc_ldca(out) == 20);
    }"""
    assert run_both(tmp_path, source, threads=[40], outputs={"out": ":float32:6"})["out"].tolist() == [
        20,
        781,
        80,
        58.5,
        7,
        8,
    ]
