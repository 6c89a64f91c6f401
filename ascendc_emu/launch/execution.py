"""One compiled program on one fresh machine: its modules, its observers, and its launches."""

from __future__ import annotations

import copy
import io
import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, BinaryIO, cast

from ascendc_emu import checks
from ascendc_emu.compiler.program import Kernel, Program, Request, compile_program
from ascendc_emu.diagnostics import CompileError, Fault, Stop
from ascendc_emu.diagnostics.reporter import Reporter
from ascendc_emu.launch.options import Options
from ascendc_emu.launch.outcome import Outcome
from ascendc_emu.library.session import Launcher, Session
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.observer import Observer
from ascendc_emu.machine.scheduler import DYNAMIC_BYTES, Launch
from ascendc_emu.runtime.storage import Bytes
from ascendc_emu.runtime.types import Type
from ascendc_emu.targets import Target

if TYPE_CHECKING:
    from ascendc_emu.library.simt.placed import Grid, Shape

MOST_BLOCKS = 65535


def constant_linker(target: Target) -> Callable[[], object]:
    return lambda: Session(target, Reporter(), io.BytesIO())


def compile_request(request: Request, outcome: Outcome) -> Program | None:
    """Record the compiler's findings, and give the program unless it has errors."""
    program = compile_program(request, constant_linker(request.target))
    outcome.reporter.extend(program.diagnostics)
    return None if program.has_errors else program


def require(request: Request, outcome: Outcome) -> Program:
    """As `compile_request`, but errors end the run."""
    if program := compile_request(request, outcome):
        return program
    stop = Stop("")
    stop.diagnostic = next(each for each in outcome.reporter.diagnostics if each.severity == "error")
    raise stop


class _SeparateLines:
    """Standard output, on which a core never adds to a line that another core left unfinished."""

    def __init__(self, file: BinaryIO, machine: Machine) -> None:
        self._file = file
        self._machine = machine
        self._unfinished_by: object = None

    def write(self, data: bytes | memoryview) -> int:
        core = self._machine.core
        if len(data):
            if core is not None and self._unfinished_by not in (None, core):
                self._file.write(b"\n")
            self._unfinished_by = None if data[-1:] == b"\n" else core
        return self._file.write(data)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


class Execution:
    def __init__(
        self,
        program: Program,
        target: Target,
        options: Options,
        outcome: Outcome,
        stdout: BinaryIO,
        observers: Sequence[Observer] = (),
    ) -> None:
        """`observers` hear each announcement before the checks do."""
        self.program = program
        self.options = options
        self.outcome = outcome
        self.session = Session(target, outcome.reporter, stdout, options.seed or 0)
        self.session.stdout = cast(BinaryIO, _SeparateLines(stdout, self.session.machine))
        self.session.make_launcher = self._launcher
        self.machine = outcome.machine = self.session.machine
        outcome.reporter.ignore(options.ignored)
        self.machine.categories = options.checks
        if options.seed is not None:
            import random

            self.machine.shuffle = random.Random(options.seed).shuffle
        self.launches: list[tuple[str, int]] = []
        """The name and the block count of each launch so far."""
        self._modules: dict[tuple[int, str], dict[str, Any]] = {}
        attached = [observer for each in options.attachments for observer in each.start(self)]
        if options.goldens or options.keeps_writers:
            from ascendc_emu.launch.origins import Origins

            attached.append(Origins())
        self.machine.observe(
            [*observers, *checks.observers(self.machine, options.checks, options.auto_sync), *attached]
        )

    def module(self, side: str) -> dict[str, Any]:
        key = id(self.program), side
        if key not in self._modules:
            self._modules[key] = self.program.images[side].load(self.session)
        return self._modules[key]

    def with_program(self, program: Program) -> Execution:
        """Another program on the same machine. The caller keeps it alive."""
        other = copy.copy(self)
        other.program = program
        return other

    def parameter_types(self, kernel: Kernel, side: str = "") -> Sequence[Type]:
        side = side or next(iter(kernel.entries))
        types: Sequence[Type] = self.module(side)[kernel.types[side]]
        return types

    def launch(
        self,
        kernel: Kernel,
        blocks: int,
        arguments: Sequence[Any],
        types: Sequence[Type],
        grid: Grid | None = None,
        dynamic_bytes: int | None = None,
    ) -> None:
        """`types` describe the arguments, which reach each core by value. Only a SIMT kernel has a `grid`."""
        if not 1 <= blocks <= MOST_BLOCKS:
            raise Fault(f"a launch needs 1 to {MOST_BLOCKS} blocks, not {blocks}", code="param-block-count")
        packed = [
            value if type.is_scalar else _packed(type, value) for type, value in zip(types, arguments, strict=True)
        ]

        system = None
        if kernel.workspace is not None and packed[kernel.workspace]:
            from ascendc_emu.library.basic.workspace import SystemWorkspace

            if not self.session.state(SystemWorkspace).pointer:
                system = arguments[kernel.workspace]  # The kernel gets what follows the system's part.
                packed[kernel.workspace] = system.moved(self.machine.target.system_workspace)

        def body(side: str) -> None:
            if system:
                self.machine.core.state[SystemWorkspace] = system
            pairs = zip(self.parameter_types(kernel, side), packed, strict=True)
            values = [value if type.is_scalar else type.copy(type.read(value, 0)) for type, value in pairs]
            function = self.module(side)[kernel.entries[side]]
            if grid:
                from ascendc_emu.library.simt.block import Block

                Block(self.session, grid.threads, grid).run(function, self.parameter_types(kernel, side), values)
            else:
                function(*values)

        self.launches.append((kernel.name, blocks))
        bodies = {side: partial(body, side) for side in kernel.entries if self.module(side)}
        launch = Launch(self.machine, kernel.name, blocks, kernel.cubes, kernel.vectors)
        launch.state[DYNAMIC_BYTES] = dynamic_bytes
        if grid:
            launch.state[type(grid)] = grid
        launch.run(bodies)

    def default_grid(self, kernel: Kernel, blocks: int) -> Grid | None:
        """For a kernel that runs without its host side."""
        function = self.module("vector")[kernel.entries["vector"]] if kernel.vectors else None
        if function is None or not hasattr(function, "most_threads"):
            return None
        from ascendc_emu.library.simt.placed import DEFAULT_BOUND, Grid

        x, y, z = [*(self.options.threads or (function.most_threads or DEFAULT_BOUND,)), 1, 1][:3]
        return Grid((blocks, 1, 1), (x, y, z))

    def _launcher(self, key: str, types: Sequence[Type]) -> Launcher:
        def launch(configuration: list[Any], arguments: list[Any]) -> None:
            kernel, grid = self.program.kernels[key], None
            extent = _shape(self.options.blocks or configuration[0])
            if len(configuration) == 4 or (_gives_threads(configuration) and self.default_grid(kernel, 1)):
                if not (grid := self.default_grid(kernel, 1)):
                    message = (
                        f"{kernel.name} is not a SIMT kernel for this chip, so its launch takes at most three values"
                    )
                    raise CompileError(message, hint="a SIMT kernel is plain __global__, and needs --arch 3510")
                grid, configuration = grid._replace(blocks=extent, threads=_shape(configuration[1])), configuration[1:]
            dynamic_bytes = next((each for each in configuration[1:2] if isinstance(each, int)), 0)
            values = [type.copy(value) for type, value in zip(types, arguments, strict=True)]
            stream = configuration[2] if len(configuration) > 2 else None
            self.session.submit(
                stream, partial(self.launch, kernel, math.prod(extent), values, types, grid, dynamic_bytes)
            )

        return launch


def _gives_threads(configuration: list[Any]) -> bool:
    """Whether a launch with fewer than four values is a SIMT one: any other has its stream third."""
    rest = configuration[1:]
    return bool(rest and rest[0]) and all(isinstance(each, int) for each in rest[1:])


def _shape(extent: Any) -> Shape:
    return (extent.x, extent.y, extent.z) if hasattr(extent, "z") else (extent, 1, 1)


def _packed(type: Type, value: Any) -> Bytes:
    """Each side has classes of its own, so a struct crosses over as its bytes."""
    image = Bytes(type.size)
    type.write(image, 0, value)
    return image
