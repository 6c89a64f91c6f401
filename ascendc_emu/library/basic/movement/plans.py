"""A copy between GM and UB mostly recurs with another GM address. All else about it is then worked out once."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import partial

import numpy as np

from ascendc_emu.library.basic.movement.atomics import AtomicMode
from ascendc_emu.library.basic.movement.engine import Engine, Fill
from ascendc_emu.library.basic.movement.loops import LoopMode
from ascendc_emu.library.basic.recipes import Recipe, remembered
from ascendc_emu.library.binding import Body, Call
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.instructions import Instruction
from ascendc_emu.machine.steps import Transfer


def remembered_copy(call: Call, engine: Engine, body: Body, unread: Collection[str] = ()) -> Body:
    far = [name for name in ("src", "dst") if "GlobalTensor" in call.type_of(name).name]
    engine.recipe = partial(_recipe, call.machine)
    return remembered(call, engine, body, far[0], unread) if len(far) == 1 else body


def _recipe(
    machine: Machine, instruction: Instruction, target: Footprint, source: Footprint, fills: Sequence[Fill]
) -> Recipe | None:
    """It takes the offset in GM."""
    loads = target.memory.is_local
    near, far = (target, source) if loads else (source, target)
    if instruction.atomic or LoopMode in machine.core.state or not near.fits or far.buffer is not far.memory:
        return None
    step = Transfer(instruction, (near, *(each for each, _ in fills)), far, loads)
    memory, lowest, reach = far.memory, step.lowest, step.reach
    shape, dtype, strides, local = far.shape, far.dtype, far.strides, near.array
    is_run, run = strides is None and near.strides is None, memoryview(near.memory.data)[near.start : near.stop]

    def copy(offset: int) -> bool | None:
        state = machine.core.state
        if type(offset) is not int or not lowest <= offset <= memory.size - reach or LoopMode in state:
            return True
        if not loads and AtomicMode in state and state[AtomicMode].format:
            return True
        if not machine.transfer(step, offset):
            return None
        if is_run and loads:
            run[:] = memory.data[offset : offset + reach]
        elif is_run:
            memory.data[offset : offset + reach] = run
        elif loads:
            local[...] = np.ndarray(shape, dtype, memory.data, offset, strides)
        else:
            np.ndarray(shape, dtype, memory.data, offset, strides)[...] = local
        for each, values in fills:
            each.array[...] = values() if callable(values) else values
        return None

    return copy
