"""Exceptions that end a compilation or a run. Each carries the diagnostic that explains it."""

from __future__ import annotations

from collections.abc import Iterable

from ascendc_emu.diagnostics.model import NOWHERE, Diagnostic, Location, Note


class Stop(Exception):
    """A diagnostic raised without a location gets that of the C++ statement that was running."""

    default_code = "internal-error"

    def __init__(
        self,
        message: str,
        location: Location = NOWHERE,
        *,
        code: str = "",
        related: Iterable[Note] = (),
        hint: str = "",
    ) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic("error", code or self.default_code, message, location, related, hint)
        self.diagnostic.stops = True


class UsageError(Stop):
    """A wrong option, or an input file that is missing or does not fit."""

    default_code = "usage-error"


class CompileError(Stop):
    """Source that the vendor's compiler would refuse too."""

    default_code = "compile-error"


class Unsupported(Stop):
    """Valid Ascend C that is not modelled."""

    default_code = "unsupported-feature"


class Fault(Stop):
    """A failure at run time after which the run cannot go on."""


class LimitExceeded(Fault):
    default_code = "limit-exceeded"
