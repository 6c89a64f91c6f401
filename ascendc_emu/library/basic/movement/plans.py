"""A copy between GM and UB mostly recurs with another GM address. All else about it is then worked out once."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np

from ascendc_emu.library.basic.movement.atomics import AtomicMode
from ascendc_emu.library.basic.movement.engine import Engine, Fill
from ascendc_emu.library.basic.movement.loops import LoopMode
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.binding import Body
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.instructions import MTE2, Instruction
from ascendc_emu.machine.steps import Transfer

Recipe = Callable[[int], bool]
"""Makes the copy with this offset in GM. False, and nothing is done, if a mode or the bounds call for the long way."""


def _recipe(
    machine: Machine, instruction: Instruction, near: Footprint, far: Footprint, fills: Sequence[Fill]
) -> Recipe:
    loads = instruction.pipe == MTE2
    step = Transfer(instruction, (near, *(target for target, _ in fills)), far, loads)
    memory, lowest, reach = far.memory, step.lowest, step.reach
    shape, dtype, strides, local = far.shape, far.dtype, far.strides, near.array
    is_run = strides is None and near.strides is None
    run = memoryview(near.memory.data)[near.start : near.stop]

    def copy(offset: int) -> bool:
        state = machine.core.state
        if not lowest <= offset <= memory.size - reach or type(offset) is not int or LoopMode in state:
            return False
        if not loads and AtomicMode in state and state[AtomicMode].format:
            return False
        if not machine.transfer(step, offset):
            return True
        if is_run and loads:
            run[:] = memory.data[offset : offset + reach]
        elif is_run:
            memory.data[offset : offset + reach] = run
        elif loads:
            local[...] = np.ndarray(shape, dtype, memory.data, offset, strides)
        else:
            np.ndarray(shape, dtype, memory.data, offset, strides)[...] = local
        for target, values in fills:
            target.array[...] = values() if callable(values) else values
        return True

    return copy


def planned(engine: Engine, copy: Body, loads: bool, settings_of: Callable[..., Hashable] | None = None) -> Body:
    """`copy` takes dst, src and parameters, of which `settings_of` gives all that it reads. It may do nothing but run.

    With no `settings_of`, the one parameter is a number. `loads` is whether `dst` is the local tensor.
    """
    machine, path = engine.machine, ("GM", "UB") if loads else ("UB", "GM")

    def learn(key: Hashable, dst: Tensor, src: Tensor, *parameters: Any) -> None:
        reports, engine.last = machine.reports, None
        copy(dst, src, *parameters)
        if not engine.last or machine.reports != reports or (src.kind, dst.kind) != path:
            return
        instruction, ((target, source),), fills = engine.last
        near, far = (target, source) if loads else (source, target)
        is_usual = not instruction.atomic and LoopMode not in machine.core.state and machine.core.runs(instruction)
        if is_usual and near.fits and far.buffer is far.memory:
            near.buffer.keep(key, _recipe(machine, instruction, near, far, fills))

    def load_count(dst: Tensor, src: Tensor, count: int) -> None:
        recipe = dst.buffer.recipes.get(key := (engine, dst.offset, src.buffer, count))
        if recipe is None or not recipe(src.offset):
            learn(key, dst, src, count)

    def store_count(dst: Tensor, src: Tensor, count: int) -> None:
        recipe = src.buffer.recipes.get(key := (engine, src.offset, dst.buffer, count))
        if recipe is None or not recipe(dst.offset):
            learn(key, dst, src, count)

    if settings_of is None:
        return load_count if loads else store_count

    def run(dst: Tensor, src: Tensor, *parameters: Any) -> None:
        near, far = (dst, src) if loads else (src, dst)
        recipe = near.buffer.recipes.get(key := (engine, near.offset, far.buffer, settings_of(*parameters)))
        if recipe is None or not recipe(far.offset):
            learn(key, dst, src, *parameters)

    return run
