"""The values of number, character and string literals."""

from __future__ import annotations

import re

from ascendc_emu.diagnostics import CompileError, Unsupported
from ascendc_emu.frontend.tokens import Token

_INTEGER = re.compile(r"(0x[0-9a-f]+|0b[01]+|0[0-7]*|[1-9]\d*)(u?l{0,2}|l{1,2}u)")
_DECIMAL = re.compile(r"((?:\d+\.\d*|\.\d+)(?:e[+-]?\d+)?|\d+e[+-]?\d+)(f16|f|l|h|)")
_HEXADECIMAL = r"(0x[0-9a-f]*\.?[0-9a-f]*p[+-]?\d+)(f16|f|l|h|)"
_USER_DEFINED = r"\w*\.?\w*_\w+|[\d.]+(?:[mun]?s|min|h)"
_FLOAT_TYPES = {"": "double", "l": "double", "f": "float", "f16": "half", "h": "half"}
_INTEGER_TYPES = (
    ("int", 31, 0),
    ("unsigned int", 32, 0),
    ("long", 63, 1),
    ("unsigned long", 64, 1),
    ("long long", 63, 2),
    ("unsigned long long", 64, 2),
)
_ESCAPE = re.compile(rb"\\(x[0-9a-fA-F]+|[0-7]{1,3}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)", re.DOTALL)
_SIMPLE_ESCAPES = dict(zip(b"abefnrtv", b"\a\b\x1b\f\n\r\t\v", strict=True))


def number(token: Token) -> tuple[int | float, str]:
    """The value of a number, and the name of its type."""
    text = token.text.replace("'", "").lower()
    if match := _INTEGER.fullmatch(text):
        digits, suffix = match.groups()
        if len(digits) > 80:
            raise CompileError("integer literal is too large for any type", token.location)
        value = int(digits, 8 if digits[0] == "0" and digits.isdigit() else 0)
        for name, bits, longs in _INTEGER_TYPES:
            unsigned = name.startswith("unsigned")
            allowed = unsigned if "u" in suffix else not unsigned or digits[0] == "0"
            if allowed and longs >= suffix.count("l") and value >> bits == 0:
                return value, name
        if value >> 64:
            raise CompileError("integer literal is too large for any type", token.location)
        return value, "unsigned long"
    if match := _DECIMAL.fullmatch(text):
        return float(match[1]), _FLOAT_TYPES[match[2]]
    if match := re.fullmatch(_HEXADECIMAL, text):
        try:
            return float.fromhex(match[1]), _FLOAT_TYPES[match[2]]
        except (ValueError, OverflowError):
            pass
    if re.fullmatch(_USER_DEFINED, text[:100]):
        raise Unsupported("user-defined literals are not modelled", token.location)
    raise CompileError(f"invalid number '{token.text}'", token.location)


def string(token: Token) -> bytes:
    """The bytes between the quotes of a string or character literal."""
    prefix, _, body = token.text[:-1].partition(token.text[-1])
    if prefix.removesuffix("R") not in ("", "u8"):
        raise Unsupported("wide characters and strings are not modelled", token.location)
    data = body.encode("utf-8", "surrogateescape")
    if prefix.endswith("R"):
        length = data.index(b"(") + 1
        return data[length:-length]
    return _ESCAPE.sub(_unescape, data)


def _unescape(match: re.Match[bytes]) -> bytes:
    body = match[1]
    if len(body) > 1 and body[0] in b"uU":
        return chr(min(int(body[1:], 16), 0x10FFFF)).encode("utf-8", "replace")
    if len(body) > 1 and body[0] in b"x":
        return bytes([int(body[1:], 16) & 0xFF])
    if body[0] in b"01234567":
        return bytes([int(body, 8) & 0xFF])
    return bytes([_SIMPLE_ESCAPES.get(body[0], body[0])])


def character(token: Token) -> tuple[int, str]:
    data = string(token)
    return int.from_bytes(data[-4:], "big", signed=len(data) in (1, 4)), "char" if len(data) == 1 else "int"
