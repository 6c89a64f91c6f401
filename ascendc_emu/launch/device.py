"""A device: one machine with its memory, its checks and the programs that are loaded on it. It outlives a launch."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, BinaryIO, cast

from ascendc_emu import checks
from ascendc_emu.compiler.program import Kernel, Program
from ascendc_emu.diagnostics.model import CHECK_CATEGORIES
from ascendc_emu.launch.attachments import Attachment
from ascendc_emu.launch.launches import Launcher
from ascendc_emu.launch.outcome import Outcome
from ascendc_emu.launch.printing import SeparateLines
from ascendc_emu.library.session import Session
from ascendc_emu.machine.observer import Observer
from ascendc_emu.runtime.types import Type
from ascendc_emu.targets import Target


@dataclass(frozen=True)
class DeviceOptions:
    checks: frozenset[str] = frozenset(CHECK_CATEGORIES)
    auto_sync: bool = True
    """Whether the synchronisation that the vendor's compiler inserts is assumed."""
    seed: int | None = None
    """Seeds random data. When it is given, blocks also run in a shuffled order."""
    plain: bool = False
    """Whether every short cut is off. The program must be compiled in the mode `plain` too."""
    max_errors: int | None = None
    """The error at which a run stops, or 0 for none. By default it stops a few seconds after its first."""


class Device:
    outcome: Outcome

    def __init__(self, target: Target, options: DeviceOptions, outcome: Outcome, stdout: BinaryIO) -> None:
        self.options = options
        self.session = Session(target, outcome.reporter, stdout, options.seed or 0)
        self.machine = self.session.machine
        self.machine.categories = options.checks
        self.machine.plain = options.plain
        if options.seed is not None:
            import random

            self.machine.shuffle = random.Random(options.seed).shuffle
        self.blocks: int | None = None
        """If set, it replaces the block count that host code gives a launch."""
        self.launches: list[tuple[str, int]] = []
        """The name and the block count of each launch for the present outcome."""
        self._modules: dict[tuple[int, str], tuple[Program, dict[str, Any]]] = {}
        self.machine.observe(checks.observers(self.machine, options.checks, options.auto_sync))
        self.serve(outcome, stdout)

    def serve(self, outcome: Outcome, stdout: BinaryIO) -> None:
        """From now on, findings go to this outcome and printed text to this stream."""
        self.outcome, outcome.machine, self.launches = outcome, self.machine, []
        self.machine.report_to(outcome.reporter, self.options.max_errors)
        self.session.stdout = cast(BinaryIO, SeparateLines(stdout, self.machine))

    def recover(self) -> None:
        """After a fault has cut a launch short, for a host that goes on."""
        self.machine.core = None  # type: ignore[assignment]
        self.machine.streams.running = None

    def attach(self, attachments: Sequence[Attachment], program: Program) -> None:
        """Before anything of `program` has run."""
        for each in attachments:
            self.machine.observe([*self.machine.observers, *each.start(self, program)])

    def observe(self, kind: type[Observer], before_checks: bool = False) -> None:
        """Between launches, add an observer of this class, unless there is one."""
        known = self.machine.observers
        if not any(type(each) is kind for each in known):
            self.machine.observe([kind(), *known] if before_checks else [*known, kind()])

    def module(self, program: Program, side: str) -> dict[str, Any]:
        """The functions and variables of one side. Its static objects are made when it is first asked for."""
        key = id(program), side
        if key not in self._modules:
            self.session.make_launcher = partial(Launcher, self, program)
            self._modules[key] = program, program.images[side].load(self.session)
        return self._modules[key][1]

    def parameter_types(self, program: Program, kernel: Kernel, side: str = "") -> Sequence[Type]:
        side = side or next(iter(kernel.entries))
        types: Sequence[Type] = self.module(program, side)[kernel.types[side]]
        return types
