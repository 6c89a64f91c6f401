import numpy as np
import pexpect

from tests.support import run_source
from tests.tooling.project import ADD_LINE, DOUBLE, KERNELS, RACE, ascemu

ADD = KERNELS / "add" / "add.asc"

PROGRAM = """#include <vector>
#include "kernel_operator.h"
enum class Colour { RED, GREEN };
struct Point { int x; float y; Colour colour; };
constexpr int LIMIT = 3;
int Sign(const int& in) {
    if (in > 0)
        return 1;
    else if (in < 0)
        return -1;
    return 0;
}
__global__ __mix__(0, 1) void meet(int base) {
    int own = base + AscendC::GetBlockIdx();
    AscendC::SyncAll();
    assert(own != 11);
}
int main() {
    std::vector<int> list{5, -6, 7};
    Point point{1, 2.5f, Colour::GREEN}, *to = &point;
    int total = 0;
    for (int i = 0; i < LIMIT; ++i) total += Sign(list[i]);

    meet<<<2, nullptr, nullptr>>>(10);
    return total;
}
"""


def line_of(text):
    return next(number for number, line in enumerate(ADD.read_text().splitlines(), 1) if text in line)


def answers(arguments, *commands):
    """What the debugger says to each command."""
    result = ascemu("run", "--debug", *arguments, input="\n".join(commands) + "\n")
    return [each.partition("\n")[2].strip() for each in result.stderr.split("(ascemu) ")[1:]], result


def test_a_session_in_a_terminal(shell):
    np.save("x.npy", (np.arange(4096) % 1000).astype(np.float16))
    options = "--debug --blocks 2 --in x=x.npy --in y=x.npy"
    child = pexpect.spawn("ascemu", ["run", str(ADD), *options.split()], encoding="utf-8", timeout=120)

    def say(command):
        child.sendline(command)
        child.expect_exact("(ascemu) ")
        return child.before

    child.expect_exact("(ascemu) ")
    line = line_of("AscendC::Add(")
    say(f"break add.asc:{line} block 1")
    assert "Breakpoint 1, AIV block 1, Adder::Sum" in say("run")
    assert "{48.0, 49.0, 50.0}" in say("print left[0:3]")
    assert f"{line + 1}\t" in say("next")
    assert f"{line + 2}\t" in say("")
    assert "{98.0, 100.0}" in say("p sum[1]@2")
    assert "sums: TQue<VECOUT>, 1 of 1 enqueued" in say("info queues")
    assert "V_MTE3 id 0 is set" in say("info flags")
    assert "#1  Adder::Run" in say("bt")
    assert "#1  Adder::Run" in say("\x1b[A"), "the arrow key recalls the last command"
    child.sendintr()
    child.expect_exact("(ascemu) ")
    say("delete")
    child.sendline("continue")
    child.expect_exact("ascemu: ok")
    child.expect(pexpect.EOF)
    assert child.wait() == 0


def test_host_code_blocks_and_the_state_after_a_fault(here):
    (here / "p.asc").write_text(PROGRAM)
    script = [
        ("break Sign if in < 0", "p.asc:6"),
        ("tbreak 23", "p.asc:24"),
        ("run", "Breakpoint 1, host, Sign at p.asc:7"),
        ("p in * 2 / 5", "= -2"),
        ("step", "9\t    else if"),
        ("up", "#1  main at p.asc:22"),
        ("info locals", "i = 1\ntotal = 1\nto = (Point*)"),
        ("p list", "list = {5, -6, 7}"),
        ("p *to", "{x = 1, y = 2.5, colour = GREEN}"),
        ("p/x list[i]", "0xfffffffa"),
        ("p to->y > 2 && !total", "false"),
        ("p LIMIT", "= 3"),
        ("p list[3]", "there are 3 elements"),
        ("p nothing", "there is no variable 'nothing'"),
        ("next", "22\t"),
        ("next", "Breakpoint 2, host, main at p.asc:24"),
        ("p i", "there is no variable 'i'"),
        ("step", "AIV block 0, meet at p.asc:14"),
        ("next 2", "The run cannot go on"),
        ("info blocks", "host, main at p.asc:24\n  AIV block 0, meet at p.asc:15\n* AIV block 1, meet at p.asc:16"),
        ("p own", "own = 11"),
        ("thread 0", "AIV block 0, meet at p.asc:15"),
        ("p own", "own = 10"),
        ("block host", "main at p.asc:24"),
        ("p total", "total = 1"),
        ("frobnicate", "is not known"),
        ("quit", "ascemu: fault"),
    ]
    said, result = answers(["p.asc"], *(command for command, _ in script))
    missing = [
        (command, answer) for (command, wanted), answer in zip(script, said, strict=False) if wanted not in answer
    ]
    assert (missing, len(said), result.exit_code) == ([], len(script), 4), result.stderr


def test_it_stops_at_the_first_error_and_looking_changes_nothing(here):
    (here / "twice.asc").write_text(DOUBLE)
    options = ["twice.asc", "--arg", "length=64", "--arg", f"flaw={RACE}"]
    said, result = answers(options, "run", "p share", "p tile[1000]", "p x[0:4]", "continue")
    assert f"The first error, AIV block 0, twice at twice.asc:{ADD_LINE}" in said[0]
    assert said[1] == "share = 64"
    assert ascemu("run", *options).stderr.strip() in said[-1]
    assert result.exit_code == 4


def test_an_operator_s_kernel_is_compiled_after_the_breakpoint_is_set(here):
    options = [KERNELS / "clamp", "--in", "x=random:float32:100", "--attr", "low=0.5"]
    said, result = answers(options, "b Tile", "b clamp", "r", "c", "n 3", "p data.length")
    assert ("pending" in said[0], "pending" in said[1]) == (False, True)
    assert ("host, optiling::Tile" in said[2], "AIV block 0, clamp<" in said[3]) == (True, True), said
    assert said[5] == "data.length = 100"
    assert "ended from the debugger" in result.stderr


def test_dumps_are_saved(here):
    (here / "twice.asc").write_text(
        DOUBLE.replace("    DataCopy(ys", "DumpTensor(tile, 7, 8); DumpTensor(tile, 7, 4); DataCopy(ys")
    )
    np.save("x.npy", np.arange(64, dtype=np.float32))
    options = "--blocks 2 --in x=x.npy --arg length=64 --arg flaw=0 --dump dumps"
    assert ascemu("run", "twice.asc", *options.split()).exit_code == 0
    saved = {each.name: np.load(each).tolist() for each in (here / "dumps").iterdir()}
    assert saved == {
        f"desc7_aiv{block}_{turn}.npy": [2 * (32 * block + i) for i in range(count)]
        for block in range(2)
        for turn, count in enumerate((8, 4))
    }


def test_blocks_never_share_a_line(tmp_path):
    source = '#include "kernel_operator.h"\n__global__ __vector__ void k() { AscendC::printf("no end"); }'
    assert run_source(tmp_path, source, blocks=2).stdout == "[AIV Block 0/2] no end\n[AIV Block 1/2] no end"
