"""What ascemu tells the user: locations, diagnostics, and the exceptions that carry them."""

from ascendc_emu.diagnostics.errors import CompileError, Fault, LimitExceeded, Stop, Unsupported, UsageError
from ascendc_emu.diagnostics.model import NOWHERE, SHIPPED, Diagnostic, Location, Note, Severity

__all__ = [
    "NOWHERE",
    "SHIPPED",
    "CompileError",
    "Diagnostic",
    "Fault",
    "LimitExceeded",
    "Location",
    "Note",
    "Severity",
    "Stop",
    "Unsupported",
    "UsageError",
]
