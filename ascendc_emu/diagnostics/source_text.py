"""The one place where a user's file becomes text."""

from __future__ import annotations

import codecs
import os
from functools import lru_cache


def decode(data: bytes) -> str:
    """Decode UTF-8, UTF-16 with its mark, or else GBK, with `\\n` for every line ending."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("gb18030", "surrogateescape")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: str) -> str:
    with open(path, "rb") as file:
        return decode(file.read())


def lines_of(path: str) -> list[str]:
    """For quoting. A file that cannot be read has none."""
    try:
        status = os.stat(path)
        return _lines(path, status.st_mtime_ns, status.st_size)
    except OSError:
        return []


@lru_cache(maxsize=16)
def _lines(path: str, modified: int, size: int) -> list[str]:
    return read_text(path).split("\n")
