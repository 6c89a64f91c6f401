"""What every cube operation shares: its name, its chip, and the way in which it refuses an argument."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from ascendc_emu.diagnostics import Fault, Severity
from ascendc_emu.library.basic.cube.fractals import BYTE
from ascendc_emu.library.basic.cube.numbers import DecodedTiles
from ascendc_emu.library.basic.recipes import Offering
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.registers import Saturation
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.instructions import COPY, MTE1, MTE2, Instruction, M
from ascendc_emu.targets.cube import cube_unit

P = TypeVar("P")

_MOST_PLANS = 1024
SCALE_RATIO, INDEX_RATIO = 16, 4
"""The bytes of L0A or L0B for each byte of MX scales, and of sparse indices."""


def saturates_floats(core: Core) -> bool:
    """Whether it turns infinities into the largest finite values, and NaNs into zero."""
    return bool(core.state.get(Saturation, Saturation).floats)


class Operation(Offering):
    """One API function on one chip. The functions that model the hardware take it as their first argument."""

    def __init__(self, machine: Machine, name: str) -> None:
        super().__init__(machine)
        self.name = name
        self.unit = cube_unit(machine.target)
        self.tiles = DecodedTiles()
        self._refusals = 0
        self._loads = {"GM": Instruction(name, MTE2, COPY, "cube"), "L1": Instruction(name, MTE1, COPY, "cube")}

    @property
    def saturates(self) -> bool:
        return saturates_floats(self.machine.core)

    def planned(self, make: Callable[..., P], tensors: tuple[Tensor, ...], settings: tuple[object, ...]) -> P:
        """`make(self, *tensors, *settings)`, remembered, since a kernel repeats a few operations on the same addresses.

        A plan that drew a refusal is not, so that every statement which makes it is reported.
        """
        key = [make, settings, self.machine.core.side]
        for each in tensors:
            key += each.buffer, each.offset, each.format
        kept = tensors[0].buffer.memory.plans
        plans: dict[object, P] = kept.get(self) or kept.setdefault(self, {})
        plan = plans.get(known := tuple(key))
        if plan is None:
            if len(plans) >= _MOST_PLANS:
                plans.clear()
            refusals, plan = self._refusals, make(self, *tensors, *settings)
            if refusals == self._refusals:
                plans[known] = plan
        return plan

    def load_from(self, src: Tensor) -> Instruction:
        return self._loads[src.kind]

    def place(self, parameter: str, tensor: Tensor, *kinds: str) -> None:
        if tensor.kind not in kinds:
            message = (
                f"{self.name} needs {parameter} in {' or '.join(kinds)} on this target, but it is in {tensor.kind}"
            )
            raise Fault(message, code="param-position")

    def refuse(self, problem: str, severity: Severity = "error", hint: str = "") -> None:
        self._refusals += 1
        if M in self.machine.core.pipes:  # A vector core skips the whole function.
            self.machine.report(severity, "param-range", f"{self.name}: {problem}", hint=hint)

    def within(self, parameter: str, value: int, lowest: int, highest: int) -> None:
        if not lowest <= value <= highest:
            self.refuse(f"{parameter} is {value}, outside the range [{lowest}, {highest}]")

    def among(self, parameter: str, value: int, allowed: Sequence[int]) -> None:
        if value not in allowed:
            self.refuse(f"{parameter} is {value}, not one of {', '.join(map(str, allowed))}")

    def multiple(self, parameter: str, value: int, factor: int) -> None:
        if value % factor:
            self.refuse(f"{parameter} is {value}, not a multiple of {factor}")

    def expect(self, condition: object, rule: str) -> None:
        """For a rule of its page, where it is not known what the device does without it."""
        if not condition:
            self.refuse(f"it is documented only for {rule}", "warning")

    def ignores(self, parameter: str, value: int) -> None:
        if value:
            self.refuse(f"{parameter} is {int(value)}, but the device ignores it here; its range is [0, 0]", "warning")

    def needs(self, available: bool, form: str) -> None:
        """For a form that compiles everywhere, and does nothing on a chip that lacks it."""
        if not available:
            raise Fault(f"{self.name} {form} does nothing on {self.machine.target.name}", code="param-position")

    def beside(self, tensor: Tensor, ratio: int, shape: tuple[int, ...], strides: tuple[int, ...]) -> Array:
        """A box in the hidden buffer that holds scales or sparse indices for a tensor in L0A or L0B.

        That buffer is `ratio` times smaller, and so are its addresses.
        """
        memory, origin = tensor.buffer.memory, tensor.offset // ratio
        if (Operation, ratio) not in memory.plans:
            memory.plans[Operation, ratio] = np.zeros(memory.size // ratio, BYTE)
        last = origin + sum((count - 1) * stride for count, stride in zip(shape, strides, strict=True))
        if last >= memory.size // ratio:
            message = f"{self.name} runs past the end of the scales or indices that go with {tensor.kind}"
            raise Fault(message, code="bounds-memory")
        return np.ndarray(shape, BYTE, memory.plans[Operation, ratio], origin, strides)
