"""The tensors of a run that has no `main()`: loaded from options, placed in GM, then compared and saved."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ascendc_emu.diagnostics import UsageError
from ascendc_emu.launch import arrays, comparison
from ascendc_emu.launch.options import Options
from ascendc_emu.launch.outcome import Outcome
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.formats import Format
from ascendc_emu.machine.memory import Memory, garbage
from ascendc_emu.runtime.pointers import Pointer


class Output(NamedTuple):
    """An output as the options describe it. Whatever they leave open is None."""

    path: str
    format: Format | None
    shape: tuple[int, ...] | None
    golden: Array | None


class Placed(NamedTuple):
    memory: Memory
    format: Format
    shape: tuple[int, ...]

    @property
    def array(self) -> Array:
        return np.ndarray(self.shape, self.format.dtype, self.memory.data)


def load_inputs(options: Options) -> dict[str, Array]:
    return {name: arrays.load(name, source, options.seed or 0) for name, source in options.inputs.items()}


def describe_outputs(options: Options, inputs: dict[str, Array]) -> dict[str, Output]:
    outputs = {}
    for name in {**options.outputs, **options.goldens}:
        path, format, shape = arrays.parse(name, options.outputs.get(name, ""))
        like = inputs.get(name)
        format = format or (arrays.format_of(name, like) if like is not None else None)
        golden = arrays.load_golden(name, options.goldens[name], format) if name in options.goldens else None
        like = golden if like is None else like
        if like is not None:
            format = format or arrays.format_of(name, like)
            shape = (
                (like.nbytes // format.size,)
                if name in inputs and like.itemsize != format.size and not shape
                else shape or like.shape
            )
        outputs[name] = Output(path, format, shape, golden)
    return outputs


def place_input(machine: Machine, name: str, array: Array) -> Placed:
    memory = machine.allocate(array.nbytes, name, array.reshape(-1).view(np.uint8).data, written=True)
    return Placed(memory, arrays.format_of(name, array), array.shape)


def place_output(machine: Machine, name: str, format: Format, shape: tuple[int, ...]) -> Placed:
    size = math.prod(shape) * format.size
    memory = machine.allocate(size, name)
    memory.data[:size] = garbage(size, machine.seed)
    return Placed(memory, format, shape)


def reuse(placed: Placed, name: str, format: Format, shape: tuple[int, ...]) -> Placed:
    """An input's buffer, seen as an output."""
    if math.prod(shape) * format.size > placed.memory.size:
        raise UsageError(
            f"{name}: the output needs {math.prod(shape) * format.size} bytes, but the input has {placed.memory.size}"
        )
    return Placed(placed.memory, format, shape)


def finish(outputs: dict[str, Output], placed: dict[str, Placed], options: Options, outcome: Outcome) -> None:
    """Compare the outputs, and write their files unless the run has faulted."""
    for name, output in outputs.items():
        outcome.outputs[name] = placed[name].array
        # Reading it as the host would lets the checks see what was never written.
        Pointer(placed[name].memory).read(outcome.outputs[name].nbytes)
        if output.golden is not None:
            comparison.compare(name, outcome.outputs[name], output.golden, options, outcome)
    for name, output in outputs.items():
        if output.path and outcome.status in ("ok", "failed"):
            arrays.save(output.path, outcome.outputs[name])
