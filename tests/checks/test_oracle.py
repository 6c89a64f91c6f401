"""The race checker against the brute-force oracle, instruction by instruction, on seeded random programs."""

import random
from unittest import mock

import numpy as np
import pytest

from ascendc_emu.checks.bounds import BoundsCheck
from ascendc_emu.checks.clocks import ClockKeeper
from ascendc_emu.checks.races import RaceCheck, trails
from ascendc_emu.checks.repeats import Repeats
from ascendc_emu.checks.uninit import UninitCheck
from ascendc_emu.diagnostics.reporter import Reporter
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.instructions import COPY, MTE2, MTE3, Instruction, S, V
from ascendc_emu.machine.scheduler import Launch
from ascendc_emu.targets import find_target
from tests.checks.oracle import Oracle

PIPES = (S, V, MTE2, MTE3)
NOTHING = Instruction("nothing", S, COPY)
IGNORED = ("race-operand-overlap", "align", "bounds", "uninit")


class NoSource:
    def stack_from(self, frame):
        return []


def random_operand(draw, in_gm, tiled):
    """Gives the function that makes its footprint, from a memory, a block and a pass of the loop."""
    dtype = np.dtype(draw.choice(["u1", "u2", "u4"]))
    if not in_gm and draw.random() < tiled:  # One of a few whole buffers, as in most kernels.
        start = 2048 + draw.randrange(4) * 256
        count = draw.choice([256] * 9 + [40])
        return in_gm, lambda memory, *_: memory.box(start, np.dtype("u1"), (count,))
    start = draw.randrange(600, 1400) if draw.random() < 0.5 else draw.randrange(10, 22) * 64
    by_block, by_pass = draw.choice([0, 16, 64, 700]) * in_gm, draw.choice([0, 0, 7, 16, 64, -64, 128])
    kind = draw.choice(["dense", "dense", "rows", "rows", "scattered"])
    shape = (draw.randint(1, 4), draw.randint(1, 3), draw.randint(1, 6))
    strides = (draw.choice([0, 64, 96, 128, -64]), draw.choice([8, 32, 256]), dtype.itemsize)
    offsets = np.array([draw.randrange(300) for _ in range(5)])

    def make(memory, block, turn):
        origin = start + block * by_block + turn * by_pass
        if kind == "scattered":
            return memory.scattered(origin, dtype, offsets)
        return memory.box(origin, dtype, *((shape, strides) if kind == "rows" else ((shape[0] * shape[2],), None)))

    return in_gm, make


def random_statement(draw, synchronised, tiled):
    if draw.random() > synchronised:
        pipe = draw.choice(PIPES)
        instruction = Instruction("op", pipe, COPY, atomic=pipe == MTE3 and draw.random() < 0.3)
        gm = {MTE2: (False, True), MTE3: (True, False), V: (False, False), S: (draw.random() < 0.3,) * 2}[pipe]
        return "issue", instruction, random_operand(draw, gm[0], tiled), random_operand(draw, gm[1], tiled)
    kind = draw.choice(["pair", "pair", "pair", "set", "wait", "barrier", "meet"])
    return kind, *draw.sample(PIPES, 2), draw.choice([None, *PIPES[1:]])


def verdicts(seed, repeats):
    draw = random.Random(seed)
    auto_sync, synchronised = draw.random() < 0.5, draw.uniform(0.3, 0.8)
    tiled = draw.choice([0, 0.5, 1])
    loops = [
        (draw.randint(1, 5), [random_statement(draw, synchronised, tiled) for _ in range(draw.randint(2, 9))])
        for _ in range(draw.randint(1, 3))
    ]
    target = find_target("2201")
    machine = Machine(target._replace(memory_sizes={"UB": 4096}), Reporter(), NoSource())
    machine.cursor.numbered(("", number) for number in range(400))
    oracle, reported = Oracle(machine, auto_sync), set()
    bounds, races, uninit = BoundsCheck(machine), RaceCheck(machine, auto_sync), UninitCheck(machine)
    checks = [bounds, ClockKeeper(), races, uninit, Repeats(machine, bounds, races, uninit)]
    machine.observe([*(checks if repeats else checks[1:3]), oracle])
    gm, latest = machine.allocate(8192), [0]
    machine.report = lambda _, code, *__, **___: code.startswith(IGNORED) or reported.add(latest[0])

    def execute(core, turn, kind, first, second, third):
        if kind == "issue":
            write, read = (make(gm if far else core.memory("UB"), core.index, turn) for far, make in (second, third))
            latest[0] = len(oracle.instructions)
            core.issue(first, [write], [read])
            core.announce(NOTHING, [], [])  # A report of two writes to GM waits for the next instruction.
        elif kind == "pair":
            core.order(first, second)
        elif kind == "set":
            core.flags[first, second, 0].set()
        elif kind == "wait" and core.flags[first, second, 0].raised:
            core.flags[first, second, 0].wait()
        elif kind == "barrier":
            core.barrier(third)
        elif kind == "meet":
            cores, channel = core.launch.cores(), ("meeting", 0)
            core.launch.signals.send(core, third, channel, cores, cores)
            core.launch.signals.receive(core, first, channel, "the others")

    def body():
        core = machine.core
        for _ in range(2):
            for loop, (passes, block) in enumerate(loops):
                for turn in range(passes):
                    for number, statement in enumerate(block):
                        machine.cursor.site = 1 + loop * 100 + number
                        execute(core, turn, *statement)

    Launch(machine, "random", draw.randint(1, 3), 0, 1).run({"vector": body})
    return reported, set(oracle.racing), len(oracle.instructions) // 2


@pytest.mark.parametrize(("first", "repeats"), [(0, False), (100, True), (200, True)])
def test_the_checker_and_the_oracle_find_the_same_instructions(first, repeats):
    racing = total = 0
    for seed in range(first, first + 100):
        reported, expected, count = verdicts(seed, repeats)
        assert reported == expected, f"seed {seed}"
        racing, total = racing + len(expected), total + count
    assert 0.1 < racing / total < 0.9


@pytest.mark.parametrize("limits", [{"_MOST_LISTED": 3, "_LONG_SEARCH": 0}, {"_MOST_RIVALS": 1, "_LONG_SEARCH": 1}])
def test_they_agree_where_rivals_are_not_listed(limits):
    with mock.patch.multiple(trails, **limits):
        for seed in range(300, 350):
            reported, expected, _ = verdicts(seed, True)
            assert reported == expected, f"seed {seed}"
