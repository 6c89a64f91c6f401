"""std::string."""

from __future__ import annotations

import operator
from typing import Any

from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.library.libc.string import order
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.storage import Bytes, Native, Struct, checked_size

bindings = Bindings()
NPOS = (1 << 64) - 1


@bindings.native_class("string")
class String(Native):
    """The characters and their terminator stay in one piece of storage, so pointers into it stay good."""

    __slots__ = ("storage",)

    def __init__(self, text: bytes = b"") -> None:
        self.storage = Bytes(text + b"\0")

    @property
    def text(self) -> bytes:
        return bytes(self.storage.data[:-1])

    @text.setter
    def text(self, text: bytes) -> None:
        self.storage.data, self.storage.size = bytearray(text + b"\0"), len(text) + 1

    @property
    def c_text(self) -> bytes:
        return self.text.partition(b"\0")[0]

    def copy(self) -> String:
        return String(self.text)

    def assign(self, other: String) -> None:
        self.text = other.text


def text_of(value: String | Pointer | int) -> bytes:
    if isinstance(value, int):
        return bytes([value & 0xFF])
    return value.text if isinstance(value, String) else value.text()


def _from_iterators(start: Pointer, second: Any, *others: Any) -> String:
    """From the fields of two reverse iterators, or of two iterators over a stream, which hold one character."""
    if not others:
        return String(bytes(second.read(start.offset - second.offset))[::-1])
    stream: Any = start.base
    return String(text_of(second) + stream.channel.read(-1) if start else b"")


@bindings.plain("string::string")
def construct(first: Any = None, second: Any = None, count: int = NPOS) -> String:
    if second is None:
        return String(b"" if first is None else first.text())
    if isinstance(first, String):
        return String(first.text[second : second + count])
    if isinstance(second, Pointer):
        return String(bytes(first.read(second.offset - first.offset)))
    if isinstance(first, Struct):
        return _from_iterators(*(getattr(it, field.attribute) for it in (first, second) for field in it.type.fields))
    if isinstance(first, Pointer):
        return String(bytes(first.read(second)))
    return String(text_of(second) * checked_size(first))


@bindings.plain("splice")
def splice(string: String, start: int, count: int, part: Any) -> String:
    text = string.text
    string.text = text[:start] + text_of(part) + text[start + count :]
    return string


@bindings.factory("find_first_of", "find_first_not_of", "find_last_of", "find_last_not_of")
def find_among(call: Call) -> Body:
    wanted, backwards = "_not_" not in call.name, "_last_" in call.name

    def body(string: String, among: Any, start: int) -> int:
        text, characters = string.text, text_of(among)
        places = range(min(start, len(text) - 1), -1, -1) if backwards else range(start, len(text))
        return next((at for at in places if (text[at] in characters) == wanted), NPOS)

    return body


bindings.plain("size", "length")(lambda string: string.storage.size - 1)
bindings.plain("empty")(lambda string: string.storage.size == 1)
bindings.plain("c_str", "data", "begin")(lambda string: Pointer(string.storage))
bindings.plain("end")(lambda string: Pointer(string.storage, string.storage.size - 1))
bindings.plain("slice")(lambda string, start, count: String(string.text[start : start + count]))
bindings.plain("append", "operator+=")(lambda string, part: splice(string, NPOS, 0, part))
bindings.plain("compare")(lambda string, other: order(string.text, text_of(other)))
bindings.plain("find")(lambda string, part, start: string.text.find(text_of(part), start) & NPOS)
bindings.plain("rfind")(lambda string, part, end: string.text.rfind(text_of(part), 0, end + len(text_of(part))) & NPOS)
bindings.plain("operator+")(lambda left, right: String(text_of(left) + text_of(right)))
bindings.plain("__to_string")(lambda value: String((b"%d" if isinstance(value, int) else b"%f") % value))

_COMPARISONS = {
    "operator==": operator.eq,
    "operator!=": operator.ne,
    "operator<": operator.lt,
    "operator>": operator.gt,
    "operator<=": operator.le,
    "operator>=": operator.ge,
}
bindings.with_call(*_COMPARISONS)(lambda call, left, right: _COMPARISONS[call.name](text_of(left), text_of(right)))
