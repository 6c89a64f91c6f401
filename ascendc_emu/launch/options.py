"""The options of a run, shared by the command line and everything else that starts one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ascendc_emu.diagnostics import Diagnostic, UsageError
from ascendc_emu.diagnostics.model import CHECK_CATEGORIES
from ascendc_emu.launch.attachments import Attachment


@dataclass(frozen=True, eq=False, repr=False)
class Options:
    paths: Sequence[str] = ()
    target: str | None = None
    """An architecture or a SoC name. The default is 2201."""
    defines: Mapping[str, str] = field(default_factory=dict)
    include_folders: Sequence[str] = ()
    compile_commands: str | None = None
    """A `compile_commands.json` that gives further macros and include folders."""
    arguments: Sequence[str] = ()
    """For `main()`."""
    kernel: str | None = None
    """The kernel to run, perhaps with template arguments, or one of several operators."""
    blocks: int | None = None
    """The block count of a single kernel, or of every launch of a program."""
    threads: Sequence[int] = ()
    """The threads in each block of a SIMT kernel that runs without `main()`, along up to three axes."""
    inputs: Mapping[str, Any] = field(default_factory=dict)
    """By parameter: `SOURCE[:DTYPE[:SHAPE]]`, or an array."""
    outputs: Mapping[str, str] = field(default_factory=dict)
    """By parameter: `FILE[:DTYPE[:SHAPE]]`. With no FILE, the result is only kept in the outcome."""
    goldens: Mapping[str, Any] = field(default_factory=dict)
    """By parameter, or for a whole program by the file that it writes: `FILE[:DTYPE[:SHAPE]]`, or an array."""
    rtol: float | None = None
    atol: float | None = None
    mismatches: float = 0.0
    """The fraction of an output's elements that may lie outside the tolerances."""
    equal_nan: bool = False
    """Whether a NaN is right where the golden value is NaN too."""
    keeps_writers: bool = False
    """Whether to note who writes GM, for explaining a mismatch later. With `goldens` it is always done."""
    scalars: Mapping[str, Any] = field(default_factory=dict)
    """A kernel's scalar parameters, as text or numbers."""
    attributes: Mapping[str, Any] = field(default_factory=dict)
    """An operator's attributes."""
    tiling: Mapping[str, Any] = field(default_factory=dict)
    """Tiling fields, for a kernel that runs without its host side."""
    tiling_file: str | None = None
    tiling_key: int | None = None
    checks: frozenset[str] = frozenset(CHECK_CATEGORIES)
    ignored: Sequence[str] = ()
    """Diagnostic codes that are not reported."""
    strict: bool = False
    """Whether warnings are errors."""
    auto_sync: bool = True
    """Whether the synchronisation that the vendor's compiler inserts is assumed."""
    seed: int | None = None
    """Seeds random data. When it is given, blocks also run in a shuffled order."""
    timeout: float | None = None
    attachments: Sequence[Attachment] = ()
    mode: str = ""
    """The mode of code generation, such as `debug`."""


def listed(names: str | Iterable[str]) -> list[str]:
    """Each item may hold several names, with commas between."""
    return (names if isinstance(names, str) else " ".join(names)).replace(",", " ").lower().split()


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
