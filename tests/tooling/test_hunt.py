"""`ascemu hunt`, on faults whose smallest inputs follow from the source."""

import shlex
import shutil

import pytest

from tests.tooling.project import KERNELS, ascemu

KERNEL = """#include "kernel_operator.h"
using namespace AscendC;
__global__ __vector__ void copy(GM_ADDR x, GM_ADDR y, uint32_t length)
{
    GlobalTensor<DTYPE_X> xs, ys;
    xs.SetGlobalBuffer((__gm__ DTYPE_X*)x);
    ys.SetGlobalBuffer((__gm__ DTYPE_X*)y);
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, 736 * sizeof(DTYPE_X));
    for (uint32_t at = 0; at < length; at += 736) {
        uint32_t count = length - at < 736 ? length - at : 736;
        if (FAULT && at + 736 >= length && sizeof(DTYPE_X) == 4) count = length % 736;
        if (!count) break;
        if (length > 100000000)
            Trap();
        DataCopyExtParams bytes{1, uint32_t(count * sizeof(DTYPE_X)), 0, 0, 0};
        DataCopyPad(buffer.Get<DTYPE_X>(), xs[at], bytes, DataCopyPadExtParams<DTYPE_X>{});
        PipeBarrier<PIPE_ALL>();
        DataCopyPad(ys[at], buffer.Get<DTYPE_X>(), bytes);
        PipeBarrier<PIPE_ALL>();
    }
}
"""
HUNT = "hunt 'my copy.asc' --in x=random::N --arg length=N --reference reference.py:same -j 1 "


@pytest.fixture
def files(here):
    (here / "my copy.asc").write_text(KERNEL)
    (here / "reference.py").write_text("def same(x):\n    return {'y': x}\n")
    return here


def run(words):
    return ascemu(*shlex.split(words))


@pytest.mark.parametrize("seed", [1, 2])
def test_it_finds_and_shrinks_a_fault_at_the_multiples_of_a_tile(files, seed):
    found = run(HUNT + f"-D FAULT=1 --seed {seed}")
    assert found.exit_code in (1, 4)
    assert "smallest failing input: N=736, float32" in found.stderr
    assert run(found.stdout.removeprefix("ascemu ")).exit_code == found.exit_code
    (files / "ascemu.toml").write_text("format = 1\n" + found.stderr[found.stderr.index("[[case]]") :].split("\n\n")[0])
    assert run("test").exit_code == 1


def test_it_says_what_it_covered(files):
    result = run(HUNT + "-D FAULT=0 --runs 16 --coverage lines.info")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "16 inputs ran" in result.stderr
    assert "never reached in my copy.asc: 16\n" in result.stderr
    assert "DA:16,0\n" in (files / "lines.info").read_text()
    assert run(HUNT + "-D FAULT=1 --size N=1..735 --runs 24").exit_code == 0


def test_the_number_of_processes_changes_nothing(files):
    assert run(HUNT + "-D FAULT=1").stderr == run(HUNT + "-D FAULT=1 -j 2").stderr


def test_an_operator_needs_no_inputs_and_a_case_can_ask_for_a_hunt(here):
    shutil.copytree(KERNELS / "clamp", "clamp")
    result = run("hunt clamp --runs 8 --attr low=0 --attr high=1|2 -j 1")
    assert (result.exit_code, "8 inputs ran" in result.stderr) == (0, True), result.stderr
    assert "no input ran" in run("hunt clamp --seconds 0 --attr low=2 --attr high=1 -j 1").stderr
    (here / "reference.py").write_text("def wrong(x):\n    return x\n")
    for seed in (0, 1):
        found = run(f"hunt clamp --attr low=2 --attr high=3 --reference reference.py:wrong -j 1 --seed {seed}")
        assert "smallest failing input: N=1, " in found.stderr
    (here / "ascemu.toml").write_text(
        'format = 1\n[[case]]\nsource = "clamp"\nattrs = { low = 0, high = 1 }\nexpect.reference = "reference.py:wrong"\n'
        'hunt = { inputs.x = "random:float32:N", runs = 8 }'
    )
    assert "smallest failing input: N=" in run("test ascemu.toml").stdout


@pytest.mark.parametrize("words", ["--size M=1..4", "--size N=9..1", "--blocks N+", "--in y=random:float16:Nx"])
def test_a_mistake_is_a_usage_error(files, words):
    assert run(HUNT + "-D FAULT=0 --seconds 0 " + words).exit_code == 2


def test_only_a_launch_can_hang(files, monkeypatch):
    monkeypatch.setattr("ascendc_emu.hunt.trials.MOST_SECONDS", 0.3)
    slow = "constexpr int Spin(int n) { for (int i = 0; i < 200000; ++i) n ^= i; return n; }\n"
    slow += "".join(f"static_assert(Spin({n}) != -1);\n" for n in range(40))
    kernel = "__global__ __vector__ void k(uint32_t n) { for (uint8_t i = 0; i < n; ++i) {} }"
    (files / "k.asc").write_text(slow + kernel)
    assert run("hunt k.asc --arg n=N --size N=255 -j 1").exit_code == 0
    monkeypatch.setattr("ascendc_emu.hunt.hunt._SECONDS_TO_HANG", 1)
    (files / "k.asc").write_text(kernel)
    assert "smallest failing input: N=256" in run("hunt k.asc --arg n=N --size N=255..256 -j 1").stderr
