"""Reads numbers from text, for strtol, scanf and `>>`."""

from __future__ import annotations

import re

from ascendc_emu.library.libc.channels import Channel

_DIGITS = b"0123456789abcdefghijklmnopqrstuvwxyz"
_DECIMAL = rb"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_HEXADECIMAL = rb"0x(?:[\da-f]+\.?[\da-f]*|\.[\da-f]+)(?:p[-+]?\d+)?"
_REAL = re.compile(rb"\s*([-+]?(?:(%b)|%b|inf(?:inity)?|nan))" % (_HEXADECIMAL, _DECIMAL), re.IGNORECASE)


def integer(text: bytes, base: int) -> tuple[int, int]:
    """The number that `text` starts with, and how many bytes it takes, which is 0 if there is none."""
    text = text.lower()
    if base in (0, 16) and (found := re.match(rb"\s*[-+]?0x[\da-f]+", text)):
        return int(found[0], 16), found.end()
    base = base or (8 if re.match(rb"\s*[-+]?0", text) else 10)
    found = re.match(rb"\s*[-+]?[%b]{1,4000}" % _DIGITS[:base], text) if 2 <= base <= len(_DIGITS) else None
    return (int(found[0], base), found.end()) if found else (0, 0)


def real(text: bytes) -> tuple[float, int]:
    found = _REAL.match(text)
    if found is None:
        return 0.0, 0
    return float.fromhex(found[1].decode()) if found[2] else float(found[1]), found.end()


def read_number(channel: Channel, base: int | None, most: int = 4000) -> int | float | None:
    """An integer in `base`, or with no base a real number. None if there is none."""

    def parse(text: bytes) -> tuple[int | float, int]:
        return real(text) if base is None else integer(text, base)

    def may_go_on(text: bytes) -> bool:
        endings = (b"0",) if base is not None else (b"0", b"", b"f", b"nf", b"n", b"an")
        return len(text) <= most and any(parse(text + ending)[1] == len(text + ending) for ending in endings)

    value, length = parse(channel.read_while(lambda text: not text.isspace() and may_go_on(text)))
    return value if length else None
