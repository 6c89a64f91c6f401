"""Writes the files that options name."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator

from ascendc_emu.diagnostics import UsageError


@contextlib.contextmanager
def saving(path: str) -> Iterator[None]:
    """Makes the file's folder, and turns a failure to write into a usage error."""
    try:
        with contextlib.suppress(FileExistsError):  # Opening the file then says what is in the way.
            os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        yield
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror or error}") from None


@contextlib.contextmanager
def replacing(path: str) -> Iterator[str]:
    """Gives the name to write to, so that the file appears whole or not at all. A link, a pipe or a device stays one."""
    if os.path.islink(path) or (os.path.exists(path) and not os.path.isfile(path)):
        yield path
        return
    partial = f"{path}.{os.getpid()}.partial"
    try:
        yield partial
        os.replace(partial, path)
    finally:
        if os.path.exists(partial):
            os.unlink(partial)
