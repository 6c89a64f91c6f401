"""Makes the standard streams safe to write to, whatever their encoding and whoever has closed them."""

from __future__ import annotations

import codecs
import io
import os
import sys
from typing import Any

from ascendc_emu.diagnostics import UsageError

_ESCAPE = "ascemu.escape"


class _Output(io.FileIO):
    """After a failure, the rest is dropped. A reader that has had enough, such as `head`, changes no verdict."""

    failed = False

    def write(self, data: Any) -> int:
        try:
            return len(data) if self.failed or not len(data) else super().write(data)
        except OSError as error:
            self.failed = True
            if self.fileno() == 1 and not isinstance(error, BrokenPipeError):
                raise UsageError(f"cannot write standard output: {error.strerror}") from None
            return len(data)


def _escape(error: Any) -> tuple[str | bytes, int]:
    """A file name that was not in the locale's encoding gets its own bytes back."""
    try:
        return codecs.lookup_error("surrogateescape")(error)
    except UnicodeError:
        return codecs.backslashreplace_errors(error)


def prepare() -> None:
    """Streams that the caller has replaced are left alone."""
    codecs.register_error(_ESCAPE, _escape)
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w", errors=_ESCAPE))  # noqa: SIM115
        elif name != "stdin" and stream is getattr(sys, f"__{name}__"):
            if os.name == "nt":  # Its console is no file.
                stream.reconfigure(errors=_ESCAPE)
                continue
            raw = _Output(stream.fileno(), "w", closefd=False)
            binary: Any = raw if stream.write_through else io.BufferedWriter(raw)
            text = io.TextIOWrapper(binary, stream.encoding, _ESCAPE, None, stream.line_buffering, stream.write_through)
            setattr(sys, name, text)
