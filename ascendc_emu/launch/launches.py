"""One launch of a kernel, whether Python describes it or host code does, with `<<<` and `>>>`."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from ascendc_emu.compiler.program import Kernel, Program
from ascendc_emu.diagnostics import CompileError, Fault
from ascendc_emu.machine import scheduler
from ascendc_emu.machine.memory import Memory
from ascendc_emu.machine.streams import EXCLUSIVE
from ascendc_emu.runtime.pointers import NOWHERE, Pointer
from ascendc_emu.runtime.storage import Bytes
from ascendc_emu.runtime.types import Type

if TYPE_CHECKING:
    from ascendc_emu.launch.device import Device
    from ascendc_emu.library.simt.placed import Grid, Shape

MOST_BLOCKS = 65535


class Launch(NamedTuple):
    program: Program
    kernel: Kernel
    blocks: int
    arguments: Sequence[Any]
    """A Pointer, a number or an object for each parameter. They reach each core by value."""
    types: Sequence[Type]
    """Of the arguments, as the side that made them knows those."""
    grid: Grid | None = None
    """Only a SIMT kernel has one."""
    dynamic_bytes: int | None = None
    is_exclusive: bool = False
    """Whether its caller asks for batch mode."""

    def run(self, device: Device) -> None:
        """To its end, whatever the device's streams hold."""
        program, kernel, grid, session = self.program, self.kernel, self.grid, device.session
        if not 1 <= self.blocks <= MOST_BLOCKS:
            raise Fault(f"a launch needs 1 to {MOST_BLOCKS} blocks, not {self.blocks}", code="param-block-count")
        pairs = zip(self.types, self.arguments, strict=True)
        packed = [value if type.is_scalar else _packed(type, value) for type, value in pairs]

        if device.machine.streams.running and not device.machine.target.shares_host_memory:
            packed = list(map(_on_device, packed))

        system = None
        if kernel.workspace is not None and packed[kernel.workspace]:
            from ascendc_emu.library.basic.workspace import SystemWorkspace

            if not session.state(SystemWorkspace).pointer:
                system = self.arguments[kernel.workspace]  # The kernel gets what follows the system's part.
                packed[kernel.workspace] = system.moved(device.machine.target.system_workspace)

        def body(side: str) -> None:
            if system:
                device.machine.core.state[SystemWorkspace] = system
            types = device.parameter_types(program, kernel, side)
            pairs = zip(types, packed, strict=True)
            values = [value if type.is_scalar else type.copy(type.read(value, 0)) for type, value in pairs]
            function = device.module(program, side)[kernel.entries[side]]
            if grid:
                from ascendc_emu.library.simt.block import Block

                Block(session, grid.threads, grid).run(function, types, values)
            else:
                function(*values)

        device.launches.append((kernel.name, self.blocks))
        bodies = {side: partial(body, side) for side in kernel.entries if device.module(program, side)}
        running = scheduler.Launch(device.machine, kernel.name, self.blocks, kernel.cubes, kernel.vectors)
        running.state[Launch] = self
        running.state[scheduler.DYNAMIC_BYTES] = self.dynamic_bytes
        running.state[EXCLUSIVE] = self.is_exclusive or kernel.is_exclusive
        if grid:
            running.state[type(grid)] = grid
        running.run(bodies)


def grid_of(device: Device, program: Program, kernel: Kernel, blocks: int, threads: Sequence[int] = ()) -> Grid | None:
    """None unless it is a SIMT kernel. With no `threads`, it has as many as its launch bound."""
    function = device.module(program, "vector")[kernel.entries["vector"]] if kernel.vectors else None
    if function is None or not hasattr(function, "most_threads"):
        return None
    from ascendc_emu.library.simt.placed import DEFAULT_BOUND, Grid

    x, y, z = [*(threads or (function.most_threads or DEFAULT_BOUND,)), 1, 1][:3]
    return Grid((blocks, 1, 1), (x, y, z))


class Launcher:
    """What a kernel is to host code."""

    def __init__(self, device: Device, program: Program, key: str, types: Sequence[Type]) -> None:
        self._device, self._program, self._key, self._types = device, program, key, types

    def launch(self, configuration: list[Any], arguments: list[Any]) -> None:
        """`configuration` is what stands between `<<<` and `>>>`."""
        device, program, kernel, grid = self._device, self._program, self._program.kernels[self._key], None
        extent = _shape(device.blocks or configuration[0])
        if len(configuration) == 4 or (_gives_threads(configuration) and grid_of(device, program, kernel, 1)):
            if not (grid := grid_of(device, program, kernel, 1)):
                message = f"{kernel.name} is not a SIMT kernel for this chip, so its launch takes at most three values"
                raise CompileError(message, hint="a SIMT kernel is plain __global__, and needs --arch 3510")
            grid, configuration = grid._replace(blocks=extent, threads=_shape(configuration[1])), configuration[1:]
        dynamic_bytes = next((each for each in configuration[1:2] if isinstance(each, int)), 0)
        values = [type.copy(value) for type, value in zip(self._types, arguments, strict=True)]
        stream = configuration[2] if len(configuration) > 2 else None
        described = Launch(program, kernel, math.prod(extent), values, self._types, grid, dynamic_bytes)
        device.session.submit(stream, partial(described.run, device))

    def __call__(self, *arguments: Any) -> None:
        """In the vendor's CPU debugger a kernel is a plain function, which ICPU_RUN_KF calls."""
        from ascendc_emu.library.operator.cpu_debug import Blocks

        device, kernel = self._device, self._program.kernels[self._key]
        blocks = device.session.state(Blocks).count
        if blocks is None:
            raise CompileError(f"the kernel '{kernel.name}' must be launched with <<<...>>> or ICPU_RUN_KF")
        Launch(self._program, kernel, device.blocks or blocks, arguments, self._types).run(device)


def _gives_threads(configuration: list[Any]) -> bool:
    """Whether a launch with fewer than four values is a SIMT one: any other has its stream third."""
    rest = configuration[1:]
    return bool(rest and rest[0]) and all(isinstance(each, int) for each in rest[1:])


def _shape(extent: Any) -> Shape:
    return (extent.x, extent.y, extent.z) if hasattr(extent, "z") else (extent, 1, 1)


class _HostMemory:
    """What a kernel's argument points into, if it was not allocated on the device."""

    def __init__(self, size: int) -> None:
        self.size = size

    def _refuse(self, *_: object) -> NoReturn:
        message = "a pointer to the host's memory is used as device memory"
        raise Fault(message, code="bounds-host-pointer", hint="copy the data into memory from aclrtMalloc")

    load = store = read_bytes = write_bytes = _refuse


def _on_device(argument: object) -> object:
    if not isinstance(argument, Pointer) or argument.base is NOWHERE or isinstance(argument.base, Memory):
        return argument
    return Pointer(_HostMemory(argument.base.size), argument.offset)


def _packed(type: Type, value: Any) -> Bytes:
    """Each side has classes of its own, so a struct crosses over as its bytes."""
    image = Bytes(type.size)
    type.write(image, 0, value)
    return image
