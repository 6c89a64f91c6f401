"""One run's options. Each part of the product is handed only its own."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, BinaryIO

from ascendc_emu.comparison.tolerance import Tolerance
from ascendc_emu.compiler.program import Program
from ascendc_emu.diagnostics import Diagnostic, UsageError
from ascendc_emu.diagnostics.model import CHECK_CATEGORIES
from ascendc_emu.files import arrays
from ascendc_emu.launch.attachments import Attachment
from ascendc_emu.launch.device import Device, DeviceOptions
from ascendc_emu.launch.outcome import Outcome
from ascendc_emu.project.options import BuildOptions
from ascendc_emu.targets import Target


@dataclass(frozen=True, eq=False, repr=False)
class Data:
    """What the program, the kernel or the operator is run on."""

    arguments: Sequence[str] = ()
    """For `main()`."""
    blocks: int | None = None
    """The block count of a single kernel, or of every launch of a program."""
    threads: Sequence[int] = ()
    """The threads in each block of a SIMT kernel that runs without `main()`, along up to three axes."""
    inputs: Mapping[str, arrays.Source] = field(default_factory=dict)
    outputs: Mapping[str, arrays.Spec] = field(default_factory=dict)
    goldens: Mapping[str, arrays.Source] = field(default_factory=dict)
    """By parameter, or for a whole program by the file that it writes."""
    reference: str | None = None
    """`FILE.py:FUNCTION`, which gives further golden values."""
    scalars: Mapping[str, Any] = field(default_factory=dict)
    """A kernel's scalar parameters, as text or numbers."""
    attributes: Mapping[str, Any] = field(default_factory=dict)
    """An operator's attributes."""
    tiling: Mapping[str, Any] = field(default_factory=dict)
    """Tiling fields, for a kernel that runs without its host side."""
    tiling_file: str | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Job:
    build: BuildOptions
    device: DeviceOptions
    data: Data
    tolerance: Tolerance
    strict: bool = False
    """Whether warnings are errors."""
    ignored: Sequence[str] = ()
    """Findings that are not reported, each a code with perhaps a file and a line."""
    timeout: float | None = None
    attachments: Sequence[Attachment] = ()

    @classmethod
    def of(cls, **options: Any) -> Job:
        """From the fields of all its parts. An array may be named by text, as on the command line."""
        options["plain"] = options.get("mode") == "plain"
        for key in ("inputs", "outputs", "goldens"):
            given = options.get(key, {}).items()
            options[key] = {name: arrays.parse(name, each) if isinstance(each, str) else each for name, each in given}
        parts: list[Any] = [
            part(**{each.name: options.pop(each.name) for each in dataclasses.fields(part) if each.name in options})
            for part in (BuildOptions, DeviceOptions, Data, Tolerance)
        ]
        return cls(*parts, **options)

    def without_auto_sync(self) -> Job:
        return dataclasses.replace(self, device=dataclasses.replace(self.device, auto_sync=False))

    def start(self, target: Target, program: Program, outcome: Outcome, stdout: BinaryIO) -> Device:
        """A fresh device for it."""
        device = Device(target, self.device, outcome, stdout)
        device.blocks = self.data.blocks
        device.attach(self.attachments, program)
        return device


def listed(names: str | Iterable[str]) -> list[str]:
    """Each item may hold several names, with commas or spaces between. One with a colon has a path, which may hold spaces."""
    items = [part.strip() for each in ([names] if isinstance(names, str) else names) for part in each.split(",")]
    return [name for item in items for name in ([item] if ":" in item else item.lower().split())]


def check_categories(names: str | Iterable[str]) -> frozenset[str]:
    named = listed(names)
    if named in (["all"], ["none"]):
        return frozenset(CHECK_CATEGORIES if named == ["all"] else ())
    if unknown := set(named or [""] * isinstance(names, str)) - set(CHECK_CATEGORIES):
        raise UsageError(f"there is no check '{min(unknown)}'; there is: all, none, {', '.join(CHECK_CATEGORIES)}")
    return frozenset(named)


def unused(reason: str, given: Mapping[str, object]) -> list[Diagnostic]:
    """A warning for each of these options that has a value."""
    return [Diagnostic("warning", "usage-unused", f"{name} has no effect: {reason}") for name in given if given[name]]
