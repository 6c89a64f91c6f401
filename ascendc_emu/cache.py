"""The per-user cache of parser tables, header indexes and compiled programs.

An entry that is missing, damaged or cannot be written only costs time: it is built again.
"""

from __future__ import annotations

import contextlib
import hashlib
import marshal
import os
import sys
import zlib
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeVar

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


@cache
def fingerprint(*parts: str) -> str:
    """A value that changes whenever a file below one of these folders of the package does."""
    roots = [grammar_folder() if part == "grammar" else os.path.join(PACKAGE, part) for part in parts]
    return digest(repr([sorted(_stamps(root)) for root in roots]).encode())


def _stamps(root: str) -> Iterator[tuple[str, int, int]]:
    for entry in os.scandir(root):
        if not entry.is_dir():
            status = entry.stat()
            yield entry.path, status.st_mtime_ns, status.st_size
        elif entry.name != "__pycache__":
            yield from _stamps(entry.path)


def _path(key: object) -> str:
    return os.path.join(folder(), digest(ascii((sys.version, key)).encode()) + ".entry")


def load(key: object) -> Any:
    """The value stored under `key`, or None."""
    try:
        with open(_path(key), "rb") as file:
            checksum, data = file.read(4), file.read()
    except OSError:
        return None
    return marshal.loads(data) if data and checksum == zlib.crc32(data).to_bytes(4, "little") else None


def store(key: object, value: Any) -> None:
    data = marshal.dumps(value)
    path = _path(key)
    partial = f"{path}.{os.getpid()}"
    with contextlib.suppress(OSError):
        os.makedirs(folder(), mode=0o700, exist_ok=True)
        with open(partial, "wb") as file:
            file.write(zlib.crc32(data).to_bytes(4, "little") + data)
        os.replace(partial, path)
        if zlib.crc32(data) % 16 == 0:  # Listing the folder at every store would slow each edit-and-run.
            _evict()


def _evict() -> None:
    entries = [(entry.stat(), entry.path) for entry in os.scandir(folder()) if ".entry" in entry.name]
    total = 0
    for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
        total += status.st_size
        if total > MOST_BYTES:
            os.unlink(path)


def cached(key: object, build: Callable[[], T]) -> T:
    value: T | None = load(key)
    if value is None:
        value = build()
        store(key, value)
    return value
