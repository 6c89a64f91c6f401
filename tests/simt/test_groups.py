"""Cooperative groups."""

import numpy as np
import pytest

from tests.simt.support import assert_table, run_simt

HEAD = """#include "simt_api/cooperative_groups.h"
using namespace cooperative_groups;
#define BLOCK this_thread_block()
#define TILE tiled_partition<8>(BLOCK)
#define THIRDS(...) (t % 3 ? -1 : [&] { auto g = coalesced_threads(); g.sync(); return (long)(__VA_ARGS__); }())
__aicore__ long through_memory(int t) {
    __ubuf__ int shared[64];
    thread_block_tile<8> tile = TILE;
    shared[t] = t;
    tile.sync();
    int neighbour = shared[t ^ 1];
    BLOCK.sync();
    return neighbour;
}
"""


def test_groups(tmp_path):
    t = np.arange(64)
    first = np.where(t < 32, 0, 33)
    rank = (t - first) // 3

    def thirds(values):
        return np.where(t % 3, -1, values)

    table = {
        "BLOCK.thread_rank() + BLOCK.size() + BLOCK.group_dim().x + BLOCK.group_index().x": t + 128,
        "TILE.thread_rank() + 10 * TILE.meta_group_rank() + 100 * TILE.meta_group_size()": t % 8 + t // 8 * 10 + 800,
        "TILE.shfl(x, 2)": t // 8 * 8 + 2,
        "TILE.shfl_down(x, 1) + TILE.shfl_up(x, 1) + TILE.shfl_xor(x, 4)": 2 * t + (t % 8 < 7) - (t % 8 > 0) + (t ^ 4),
        "TILE.ballot(x % 8 < 3) + 10 * TILE.any(x == 9) + 100 * TILE.all(x > 3)": 7
        + 10 * (t // 8 == 1)
        + 100 * (t > 7),
        "tiled_partition<2>(TILE).meta_group_rank()": t % 8 // 2,
        "tiled_partition(BLOCK, 16).thread_rank() + tiled_partition<64>(BLOCK).thread_rank()": t % 16 + t,
        "binary_partition(TILE, x & 1).shfl(x, 3)": t // 8 * 8 + 6 + t % 2,
        "THIRDS(g.thread_rank() + 100 * g.size())": thirds(rank + 1100),
        "THIRDS(g.shfl_down(x, 1))": thirds(np.where(rank < 10, t + 3, t)),
        "THIRDS(g.shfl_up(x, 2))": thirds(np.where(rank > 1, t - 6, t)),
        "THIRDS(g.ballot(g.thread_rank() == 4) + g.all(1) + g.any(0))": thirds(17),
        "THIRDS(tiled_partition(g, 4).shfl(x, 0))": thirds(first + rank // 4 * 12),
        "through_memory(t)": t ^ 1,
    }
    assert_table(tmp_path, table, result="long", dtype="int64", head=HEAD, x=t.astype(np.int32))


@pytest.mark.parametrize("size", [64, 128])
def test_a_tile_of_several_warps(tmp_path, size):
    source = f"""{HEAD}__global__ void k(int* out) {{
        __ubuf__ block_tile_memory<128> scratch;
        __ubuf__ int shared[128];
        auto tile = tiled_partition<{size}>(this_thread_block(scratch));
        int t = threadIdx.x;
        shared[t] = t;
        tile.sync();
        out[t] = shared[t ^ 63] + 1000 * tile.shfl(t, 40) + 1000000 * (tile.any(t == 3) + 2 * tile.all(t > 3));
    }}"""
    out = run_simt(tmp_path, source, threads=[128], outputs={"out": ":int32:128"}).clean().outputs["out"]
    t = np.arange(128)
    np.testing.assert_array_equal(out, (t ^ 63) + 1000 * (t // size * size + 40) + 1000000 * np.where(t < size, 1, 2))
