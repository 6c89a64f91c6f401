"""The per-user cache of parser tables, header indexes and compiled programs.

An entry that is missing, damaged or cannot be written only costs time: it is built again.
"""

from __future__ import annotations

import contextlib
import hashlib
import marshal
import os
import re
import sys
import zlib
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from ascendc_emu.version import __version__

T = TypeVar("T")

PACKAGE = os.path.dirname(os.path.abspath(__file__))
MOST_BYTES = 256 << 20


def folder() -> str:
    base = os.environ.get("XDG_CACHE_HOME") or os.path.join(os.path.expanduser("~"), ".cache")
    return os.environ.get("ASCEMU_CACHE_DIR") or os.path.join(base, "ascemu")


def digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=16).hexdigest()


def grammar_folder() -> str:
    """A wheel holds the grammar inside the package; a checkout holds it beside the package."""
    installed = os.path.join(PACKAGE, "grammar")
    return installed if os.path.isdir(installed) else os.path.join(os.path.dirname(PACKAGE), "grammar")


def fingerprint(*parts: str) -> str:
    """A value that changes whenever a file below one of these folders of the package does."""
    roots = [grammar_folder() if part == "grammar" else os.path.join(PACKAGE, part) for part in parts]
    return "".join(_folder_stamp(os.path.normpath(root)) for root in roots)


@cache
def _folder_stamp(root: str) -> str:
    stamps = []
    for entry in os.scandir(root):
        if not entry.is_dir():
            status = entry.stat()
            stamps.append(f"{entry.name} {status.st_mtime_ns} {status.st_size}")
        elif entry.name != "__pycache__":
            stamps.append(_folder_stamp(entry.path))
    return digest(os.fsencode("\n".join([root, *sorted(stamps)])))


def _path(key: object) -> str:
    return os.path.join(folder(), digest(ascii((sys.version, __version__, key)).encode()) + ".entry")


def _checksum(path: str, data: bytes) -> bytes:
    """It covers the file's name, so that a sound entry in another's place is refused too."""
    return zlib.crc32(data, zlib.crc32(os.path.basename(path).encode())).to_bytes(4, "little")


def load(key: object) -> Any:
    """The value stored under `key`, or None."""
    path = _path(key)
    try:
        with open(path, "rb") as file:
            checksum, data = file.read(4), file.read()
    except OSError:
        return None
    return marshal.loads(data) if data and checksum == _checksum(path, data) else None


def store(key: object, value: Any) -> None:
    data = marshal.dumps(value)
    path = _path(key)
    checksum, partial = _checksum(path, data), f"{path}.{os.getpid()}"
    with contextlib.suppress(OSError):
        os.makedirs(folder(), mode=0o700, exist_ok=True)
        with open(partial, "wb") as file:
            file.write(checksum + data)
        os.replace(partial, path)
    with contextlib.suppress(OSError):
        os.unlink(partial)  # It is left if the disk was full.
    # Listing the folder at every store would slow each edit-and-run.
    if checksum[0] % 16 == 0 or len(data) > MOST_BYTES >> 8:
        with contextlib.suppress(OSError):
            _evict()


def _evict() -> None:
    """Remove the entries that were used longest ago. Another process may be doing the same."""
    entries = []
    for entry in os.scandir(folder()):
        with contextlib.suppress(OSError):
            if re.fullmatch(r"[0-9a-f]{32}\.entry(\.\d+)?", entry.name):
                entries.append((entry.stat(), entry.path))
    total = 0
    for status, path in sorted(entries, key=lambda entry: -max(entry[0].st_mtime, entry[0].st_atime)):
        total += status.st_size
        if total > MOST_BYTES:
            with contextlib.suppress(OSError):
                os.unlink(path)


def cached(key: object, build: Callable[[], T]) -> T:
    value: T | None = load(key)
    if value is None:
        value = build()
        store(key, value)
    return value
