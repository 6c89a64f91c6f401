"""Watches the numbers that go into an API function, which would take one that is unwritten or has wrapped for any other."""

from __future__ import annotations

import re

from ascendc_emu.codegen.types import attribute, is_library_class
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Function

_LANGUAGE_HEADERS = ("std/", "libc/")
_COUNT = re.compile("^(?!.*(stride|mode)).*(count|len|size|repeat)|^n$", re.IGNORECASE)


def watched(call: n.Call, function: Function, texts: list[str]) -> list[str]:
    """The arguments of a call of a native function, from their plain texts."""
    if function.header.startswith(_LANGUAGE_HEADERS):
        return texts
    first = t.referred(function.type.parameters[0]).bare if function.type.parameters else None
    is_instruction = isinstance(first, (t.Class, t.Pointer)) and not function.owner and call.type is t.VOID
    texts = list(texts)
    for at, (name, argument) in enumerate(zip(function.parameter_names, call.arguments, strict=False)):
        type = t.referred(argument.type).bare
        if isinstance(argument, n.Constant):
            continue
        if isinstance(argument.type.bare, t.Integer) and (use := _use(call, function, name, is_instruction)):
            texts[at] = checked(texts[at], use)
        elif is_instruction and isinstance(type, t.Class) and is_library_class(type):
            texts[at] = _with_counts(texts[at], type)
        elif is_instruction and _is_data(argument.type.bare, function):
            texts[at] = f"link.operand({texts[at]})"
    return texts


def checked(text: str, use: str) -> str:
    """An integer that goes through the function `use` unless it is a plain one."""
    return f"(w if type(w := {text}) is int else {use}(w))"


def _use(call: n.Call, function: Function, parameter: str, is_instruction: bool) -> str:
    """A stride is left alone, as one that is never taken may be anything. So is the size of a tensor in GM."""
    if parameter in ("event", "eventID"):
        return "event_id"
    if function.owner and parameter == "offset" and isinstance(call.type.bare, t.Class):
        # A kernel may work out where its next tile in GM would be, and never go there. That offset has 64 bits.
        return "addressed" if call.arguments[0].type.bare.size < 8 else ""
    return "counted" if parameter == "len" or (is_instruction and _COUNT.search(parameter)) else ""


def _is_data(type: t.Type, function: Function) -> bool:
    return isinstance(type, t.Floating) or (isinstance(type, t.Integer) and type in function.arguments.values())


def _with_counts(text: str, parameters: t.Class) -> str:
    fields = [
        each for each in parameters.fields if isinstance(each.type.bare, t.Integer) and each.type.bare is not t.BOOL
    ]
    counts = [f"w.{attribute(each)}" for each in fields if _COUNT.search(each.name)]
    if not counts:
        return text
    are_plain = " is ".join(f"type({each})" for each in counts).replace("w.", f"(w := {text}).", 1)
    return f"(w if {are_plain} is int else with_counts(w, {', '.join(counts)}))"
