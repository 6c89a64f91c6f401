"""The count forms of elementwise functions, spelled out for a call that `Form.map_count` has a recipe for.

They are most of a kernel's instructions. `usual` is the kernel while the core has no saturation mode, and `anew` is the
whole function, which is called for anything else.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.forms import Form
from ascendc_emu.library.basic.vector.lanes import Kernel
from ascendc_emu.library.basic.vector.registers import Mask, Saturation
from ascendc_emu.library.binding import Body


def unary(form: Form, usual: Kernel, anew: Body) -> Body:
    machine, resets_mask = form.machine, form.resets_mask

    def run(dst: Tensor, src: Tensor, count: int) -> None:
        recipe, state = dst.buffer.recipes.get((form, count, dst.offset, src.buffer, src.offset)), machine.core.state
        if recipe is None or Saturation in state:
            anew(dst, src, count)
            return
        if resets_mask and Mask in state:
            del state[Mask]
        step, out, x = recipe
        if machine.repeat(step):
            usual(x, out=out)

    return run


def binary(form: Form, usual: Kernel, anew: Body) -> Body:
    machine, resets_mask = form.machine, form.resets_mask

    def run(dst: Tensor, src0: Tensor, src1: Tensor, count: int) -> None:
        recipe = dst.buffer.recipes.get((form, count, dst.offset, src0.buffer, src0.offset, src1.buffer, src1.offset))
        state = machine.core.state
        if recipe is None or Saturation in state:
            anew(dst, src0, src1, count)
            return
        if resets_mask and Mask in state:
            del state[Mask]
        step, out, x, y = recipe
        if machine.repeat(step):
            usual(x, y, out=out)

    return run


def with_scalar(form: Form, usual: Kernel, anew: Body, unusual: int | None) -> Body:
    """The scalar has the source's type. NumPy takes an array with no axes faster than a scalar."""
    machine, resets_mask, cell = form.machine, form.resets_mask, np.zeros((), form.dtypes[1])

    def run(dst: Tensor, src: Tensor, scalar: Any, count: int) -> None:
        recipe, state = dst.buffer.recipes.get((form, count, dst.offset, src.buffer, src.offset)), machine.core.state
        if recipe is None or Saturation in state or (unusual is not None and scalar == unusual):
            anew(dst, src, scalar, count)
            return
        if resets_mask and Mask in state:
            del state[Mask]
        step, out, x = recipe
        if machine.repeat(step):
            cell[()] = scalar
            usual(x, cell, out=out)

    return run
