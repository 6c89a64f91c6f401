"""Long loops run as arrays. Results and findings must be those of the passes one by one."""

import random
from unittest import mock

import numpy as np
import pytest

from ascendc_emu.runtime.sweeps import Sweep
from tests.support import gxx_output, run_source

N = 4000
KERNEL = """#include "kernel_operator.h"
using namespace AscendC;
extern "C" __global__ __vector__ void k(GM_ADDR x, GM_ADDR z) {
    constexpr int N = 4000;
    GlobalTensor<half> xs, zs;
    xs.SetGlobalBuffer((__gm__ half*)x); zs.SetGlobalBuffer((__gm__ half*)z);
    LocalTensor<half> a(TPosition::VECCALC, 0, N), b(TPosition::VECCALC, 2 * N, N);
%s
}
"""
FIRST_LINE = 8
X = np.random.default_rng(1).uniform(-1, 1, N).astype(np.float16)


@pytest.fixture
def swept():
    """The number of lanes of each sweep that was kept."""
    counts, finish = [], Sweep.finish

    def counting(lanes):
        result = finish(lanes)
        counts.append(lanes.everyone.count)
        return result

    with mock.patch.object(Sweep, "finish", counting):
        yield counts


def run_kernel(folder, *lines, **options):
    return run_source(folder, KERNEL % "\n".join(lines), inputs={"x": X}, outputs={"z": f":float16:{N}"}, **options)


def test_tensors_and_pointers_are_swept(tmp_path, swept):
    result = run_kernel(
        tmp_path,
        "half sum = 0; __gm__ half* raw = (__gm__ half*)z;",
        "for (int i = 0; i < N; i++) a.SetValue(i, (float)xs.GetValue(N - 1 - i) * 3);",
        "for (uint32_t i = 0; i < b.GetSize(); i++) { b(i) = a(i); sum += a(i); }",
        "for (int i = GetBlockIdx(); i < N; i += GetBlockNum()) raw[i] = (float)b.GetValue(i) - (float)sum;",
    )
    tripled = (X[::-1].astype(np.float32) * 3).astype(np.float16)
    total = np.float16(0)
    for each in tripled:
        total += each
    wanted = (tripled.astype(np.float32) - np.float32(total)).astype(np.float16)
    np.testing.assert_array_equal(result.clean().outputs["z"], wanted)
    assert sum(swept) > 0.95 * 3 * N


@pytest.mark.parametrize(
    ("code", "message", "lines"),
    [
        ("bounds-tensor", "bytes 8000..8001", ["for (int i = 0; i <= N; i++)", "a.SetValue(i, xs.GetValue(i % N));"]),
        ("bounds-memory", "bytes 24000..24001", ["for (int i = 0; i < N; i++)", "a(i) = xs(i == 3000 ? 4 * i : i);"]),
        (
            "uninit-branch",
            "never written",
            [
                "for (int i = 0; i < N; i++) if (i != 3000) a(i) = xs(i); for (int i = 0; i < N; i++)",
                "if ((float)a(i) > 0) b(i) = a(i);",
            ],
        ),
        (
            "race-read-after-write",
            "bytes 6400..6463",
            [
                "Duplicate(a, half(1), N); PipeBarrier<PIPE_ALL>(); DataCopy(a[3200], xs, 32); for (int i = 0; i < N; i++)",
                "b(i) = a(i);",
            ],
        ),
    ],
)
def test_a_fault_in_a_late_pass_is_found_at_its_line(tmp_path, swept, code, message, lines):
    result = run_kernel(tmp_path, *lines, auto_sync=False)
    found = next(each for each in result.diagnostics if each.code == code)
    assert (result.status, found.location.line) == ("fault", FIRST_LINE + 1)
    assert message in found.message
    assert sum(swept) > 2500


def test_blocks_race_in_swept_passes(tmp_path, swept):
    result = run_kernel(tmp_path, "for (int i = 0; i < 2048; i++) zs(GetBlockIdx() ? N - 1 - i : i) = xs(i);", blocks=2)
    assert "race-write-after-write" in result.codes
    assert swept


@pytest.mark.parametrize(
    ("statement", "code"),
    [("s.first[i] = i;", "bounds-object"), ("s.second[i % 100] = 7 / (i - 500);", "param-division-by-zero")],
)
def test_a_fault_on_the_host_is_not_swept_over(tmp_path, statement, code):
    source = "struct S { int first[900], second[900]; } s;\nint main() { for (int i = 0; i < 1000; i++)\n%s }"
    (found,) = run_source(tmp_path, source % statement).diagnostics
    assert (found.code, found.location.line) == (code, 3)


def random_loops(seed, count):
    draw = random.Random(seed)

    def index():
        return draw.choice(["i"] * 6 + ["i + 1", "i + 300", "599 - i", "i / 2", "2 * i", "77", "i * 7 % 600", "k"])

    def place():
        return f"{draw.choice(['a', 'a', 'b', 'c', 'c', 'halves', 'moved'])}[{index()}]"

    def value(depth=2):
        if not depth or draw.random() < 0.3:
            return draw.choice([place(), place(), "i", "i", "3u", "k"])
        left, right = value(depth - 1), value(depth - 1)
        return draw.choice([f"({left} {each} {right})" for each in "+-*^<"] + [f"std::min<unsigned>({left}, {right})"])

    def statement(depth=2):
        kind = draw.randrange(10 if depth else 6)
        if kind < 5:
            return f"{place()} {draw.choice(['=', '=', '+='])} {value()};"
        if kind == 5:
            return f"sum += {value()};"
        if kind == 6:
            return f"if ({value()} % 397 == 5) {draw.choice(['break', 'k = i', 'sum = i'])};"
        if kind == 7:
            return f"if ({value()} % 3 == 0) continue;"
        if kind == 8:
            return f"for (unsigned k = 0; k < i % 3; k++) {{ {statement(depth - 1)} }}"
        return f"if ({value()} & 4) {{ {statement(depth - 1)} }} else {{ {statement(depth - 1)} }}"

    loops = "".join(
        f"start(); for (unsigned i = 0; i < 600; i++) {{ {' '.join(statement() for _ in range(draw.randint(1, 2)))} }} END\n"
        for _ in range(count)
    )
    return f"""#include <algorithm>
#include <cstdio>
unsigned a[1200], b[2000], *moved = b + 700;
unsigned char c[1200], *halves = (unsigned char*)a;
void start() {{ for (unsigned i = 0; i < 1200; i++) a[i] = i * 2654435761u >> 7, b[i] = i * i, c[i] = i * 5; }}
unsigned hash() {{
    unsigned all = 0;
    for (unsigned i = 0; i < 1200; i++) all += (a[i] + 3 * b[i] + 5 * moved[i] + 7 * c[i]) * (2 * i + 1);
    return all;
}}
#define END printf("%d %u %u %u\\n", __LINE__, hash(), sum, k);
int main() {{ unsigned sum = 0, k = 9;
{loops}}}"""


@pytest.mark.parametrize("seed", range(2))
def test_random_loops_agree_with_gxx(tmp_path, gxx, swept, seed):
    source = tmp_path / "loops.cpp"
    source.write_text(random_loops(seed, 60))
    assert run_source(tmp_path, source.read_text()).clean().stdout == gxx_output(gxx, source, tmp_path, "-fwrapv")
    assert len([count for count in swept if count < 600]) > 15


def test_a_long_chain_of_branches_runs_pass_by_pass(tmp_path):
    chain = " else ".join(f"if (i == {each}) sum += {each};" for each in range(150))
    source = (
        f'#include <cstdio>\nint main() {{ int sum = 0; for (int i = 0; i < 200; i++) {chain} printf("%d", sum); }}'
    )
    assert run_source(tmp_path, source).clean().stdout == str(sum(range(150)))
