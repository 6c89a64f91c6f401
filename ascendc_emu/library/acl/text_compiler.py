"""What the calls of RTC need from the layers above: a compiler for text, and a way to launch what it gives."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ascendc_emu.diagnostics import Diagnostic
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.types import Type


class Text(NamedTuple):
    files: Sequence[Sequence[str]]
    """Each a name and its text: the source, and then its headers."""
    options: Sequence[str]
    expressions: Sequence[str]
    """They name kernels, such as instances of templates."""


class TextKernel(NamedTuple):
    parameter_types: Callable[[], Sequence[Type]]
    launch: Callable[[int, Pointer, Sequence[object]], None]
    """Takes the count of blocks, the stream and the arguments."""


class Built(NamedTuple):
    kernels: dict[str, TextKernel]
    """By their own names, and by the expressions."""
    diagnostics: list[Diagnostic]


class TextCompiler:
    """It is in the state of a session that runs host code."""

    build: Callable[[Text], Built]
