"""The state of one run, and the linker that generated code knows as `link`."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, BinaryIO, NoReturn, TypeVar

from ascendc_emu.diagnostics import CompileError, Location, Stop, Unsupported
from ascendc_emu.diagnostics.reporter import Reporter
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.sites import Site
from ascendc_emu.machine.unwritten import Origin, carrying
from ascendc_emu.runtime import arithmetic, image
from ascendc_emu.runtime.control import Cleanups
from ascendc_emu.runtime.division import divisor
from ascendc_emu.runtime.hot.loop import HotLoop
from ascendc_emu.runtime.pointers import Addresses, Storage
from ascendc_emu.runtime.storage import Native
from ascendc_emu.runtime.types import Type
from ascendc_emu.runtime.wrapping import Wrapper
from ascendc_emu.targets import Target

T = TypeVar("T")

MEMORY_OF_SPACE = {
    "ubuf": "UB",
    "cbuf": "L1",
    "ca": "L0A",
    "cb": "L0B",
    "cc": "L0C",
    "biasbuf": "BT",
    "fbuf": "FB",
    "ssbuf": "SSBUF",
}

Launcher = Callable[..., None]
"""A kernel as host code has it. Its `launch` takes what stands between `<<<` and `>>>`, and the kernel's arguments."""


def bindings_of(header: str) -> Bindings:
    name = "ascendc_emu.library." + header.removesuffix(".h").replace("/", ".")
    try:
        found: Bindings = importlib.import_module(name).bindings
    except ModuleNotFoundError as error:
        if not name.startswith(error.name or "?"):
            raise
        return Bindings()
    return found


def find_binding(table: Mapping[str, T], qualified_name: str) -> T | None:
    parts = qualified_name.split("::")
    return next((table[name] for at in range(len(parts)) if (name := "::".join(parts[at:])) in table), None)


class Session:
    def __init__(self, target: Target, reporter: Reporter, stdout: BinaryIO, seed: int = 0) -> None:
        self.machine = Machine(target, reporter, image, seed)
        self.cursor = self.machine.cursor
        self.wrapper = Wrapper(self.machine)
        self.fit = self.wrapper.fit
        self.divisor = partial(divisor, self.machine)
        self.operand = self.machine.origins.passed
        self.stdout = stdout
        self.addresses = Addresses(self._local_memory)
        self.at_exit: Cleanups = []
        self.make_launcher: Callable[[str, Sequence[Type]], Launcher] | None = None
        self.submit: Callable[[Any, Callable[[], None]], None] = lambda stream, launch: launch()
        """Takes each launch with its stream. The host runtime replaces it to track streams and to capture graphs."""
        self.on_statement: Callable[[Any, Any], None] = lambda previous, present: None
        """Code that was compiled for the debugger calls it before each statement."""
        self.line_counters: dict[tuple[str, int], list[int]] = {}
        """Of code that was compiled for coverage, by file and line."""
        self._state: dict[object, Any] = {}

    def state(self, cls: type[T]) -> T:
        """This run's instance of a class of state, made on first use. Runs share nothing."""
        if cls not in self._state:
            self._state[cls] = cls()
        found: T = self._state[cls]
        return found

    def line_counter(self, file: str, line: int) -> list[int]:
        return self.line_counters.setdefault((file, line), [0])

    def _local_memory(self, space: str) -> Storage | None:
        kind = MEMORY_OF_SPACE.get(space)
        return self.machine.core.memory(kind) if kind and not self.machine.on_host else None

    def native(
        self,
        header: str,
        name: str,
        arguments: dict[str, Any],
        parameters: list[tuple[str, Type]],
        result: Type,
        owner: Type | None,
    ) -> Body:
        """A factory that refuses its instantiation stops the run only if the function is called."""
        try:
            factory = find_binding(bindings_of(header).factories, name)
            if factory is None:
                raise Unsupported(f"'{name}' is not modelled", code="unsupported-api")
            body = factory(Call(self, name, arguments, parameters, result, owner))
            on_numbers = parameters and not owner and all(each.is_number for _, each in [*parameters, ("", result)])
            return carrying(body) if on_numbers else body
        except Stop as error:
            refusal = error

        def refuse(*_: Any) -> NoReturn:
            raise refusal

        return refuse

    def inoperative(self, problem: str) -> Body:
        """The body of an instantiation that compiles, but for which the device has no instruction."""
        hint = "the vendor's compiler accepts this call, but the device does not carry it out"
        return lambda *_: self.machine.report("error", "param-type", problem, hint=hint)

    def native_class(self, header: str, name: str) -> type[Native]:
        found = find_binding(bindings_of(header).classes, name)
        if found is None:
            raise Unsupported(f"'{name}' is not modelled", code="unsupported-api")
        return found

    def launcher(self, key: str, types: Sequence[Type]) -> Launcher:
        assert self.make_launcher is not None
        return self.make_launcher(key, types)

    def batch_planner(self, *natives: Body) -> Callable[..., object]:
        """For a loop that only calls these functions, each marked `[[batched]]`."""
        from ascendc_emu.library.reg.batch import Planner

        return Planner(self.machine, natives)

    def hot_loop(self, weight: int, changed: list[int], details: Callable[[], tuple[Any, ...]]) -> HotLoop:
        return HotLoop(self.machine, weight, changed, details)

    def never_set(self, name: str, site: Site) -> Origin | None:
        """For a variable or a member that is default-initialised there or, with no name, for what `new` makes."""
        subject = f"'{name}', which was never set" if name else "memory from new that was never written"
        hint = "give it a value where it is declared, as with `= 0` or `{}`"
        return self.machine.origins.of_unset(subject, hint, (site, "it starts here, with no value"))

    def ended(self, name: str, site: Site) -> Origin | None:
        """For a variable or a temporary whose address is kept."""
        hint = "keep a copy and not a pointer, or declare it in a block that outlasts the pointer"
        return self.machine.origins.of_unset(f"{name}, whose life has ended", hint, (site, "its life begins here"))

    def narrowed(self, value: int, lowest: int, highest: int, subject: str) -> int:
        """A value that only changes its sign, such as -1 for a mask, loses nothing."""
        wrapped, count = arithmetic.wrap(value, lowest, highest), highest - lowest + 1
        if not -count // 2 <= value < count:
            message = f"{value} does not fit {subject}, which holds {lowest} to {highest}, and becomes {wrapped}"
            self.machine.report("error", "param-narrowed", message, hint="split the work into smaller calls")
        return wrapped

    def refuse(self, code: str, message: str, location: tuple[str, int, int]) -> NoReturn:
        kind = Unsupported if code.startswith("unsupported") else CompileError
        raise kind(message, Location(*location), code=code)
