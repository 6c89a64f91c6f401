"""The one place where a user's file becomes text."""

from __future__ import annotations

import codecs


def decode(data: bytes) -> str:
    """Decode UTF-8, or UTF-16 with its mark, with `\\n` for every line ending.

    Bytes that are not UTF-8, such as GBK comments, are kept as they are, as a C++ compiler keeps them.
    """
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16", "replace") if wide else data.decode("utf-8-sig", "surrogateescape")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: str) -> str:
    with open(path, "rb") as file:
        return decode(file.read())
