"""The keys of `ascemu.toml`. Each rule checks a value and returns it in one normal form."""

from __future__ import annotations

import difflib
import math
import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from ascendc_emu.diagnostics import UsageError
from ascendc_emu.diagnostics.model import CHECK_CATEGORIES
from ascendc_emu.diagnostics.reporter import EXIT_CODES
from ascendc_emu.machine import formats
from ascendc_emu.machine.device import MOST_GM_BYTES

FORMAT = 1

Rule = Callable[[str, Any], Any]
"""Takes a dotted key, for messages, and its value."""


def refuse(key: str, wanted: str, value: Any) -> UsageError:
    return UsageError(f"'{key}' takes {wanted}, not {value!r}")


def unknown(what: str, name: str, allowed: Collection[str]) -> UsageError:
    near = "".join(f"did you mean '{each}'? " for each in difflib.get_close_matches(name.split(".")[-1], allowed, 1))
    return UsageError(f"unknown {what} '{name}'", hint=f"{near}allowed here: {', '.join(allowed)}")


def of_type(wanted: str, *types: type) -> Rule:
    def check(key: str, value: Any) -> Any:
        if type(value) not in types:
            raise refuse(key, wanted, value)
        return value

    return check


def _number(lowest: int, highest: float = math.inf, whole: bool = True) -> Rule:
    def check(key: str, value: Any) -> Any:
        if type(value) not in ((int,) if whole else (int, float)) or not lowest <= value <= highest:
            limits = f"from {lowest}" + f" to {highest}" * (highest < math.inf)
            raise refuse(key, f"a {'whole ' * whole}number {limits}", value)
        return value

    return check


def _one_of(*choices: str) -> Rule:
    def check(key: str, value: Any) -> Any:
        if value not in choices:
            raise refuse(key, f"one of {', '.join(choices)}", value)
        return value

    return check


def _list_of(rule: Rule) -> Rule:
    """One item stands for a list of it."""
    return lambda key, value: [rule(key, each) for each in (value if isinstance(value, list) else [value])]


def _named(rule: Rule) -> Rule:
    """A table whose keys the user chooses."""
    return lambda key, value: {name: rule(f"{key}.{name}", each) for name, each in TABLE(key, value).items()}


def table(rules: Mapping[str, Rule], short: str = "") -> Rule:
    """A string stands for a table with just the key `short`."""

    def check(key: str, value: Any) -> dict[str, Any]:
        given = {short: value} if short and isinstance(value, str) else TABLE(key, value)
        paths = {name: f"{key}.{name}".lstrip(".") for name in given}
        for name in given:
            if name not in rules:
                raise unknown("key", paths[name], list(rules))
        return {name: rules[name](paths[name], each) for name, each in given.items()}

    return check


def _text(key: str, value: Any) -> Any:
    if not isinstance(value, str) or "\0" in value:
        raise refuse(key, "a string" + " with no NUL" * isinstance(value, str), value)
    return value


def _word(key: str, value: Any) -> str:
    plain = of_type("a string or a number", str, int, float, bool)(key, value)
    return str(plain).lower() if isinstance(plain, bool) else str(plain)


def _dtype(key: str, value: Any) -> formats.Format:
    found = formats.lookup(_text(key, value))
    if found is None:
        raise refuse(key, f"one of {', '.join(each.numpy_name for each in formats.FORMATS)}", value)
    return found


def _shape(key: str, value: Any) -> tuple[int, ...]:
    if isinstance(value, str) and re.fullmatch(r"\d+(x\d+)*", value):
        value = list(map(int, value.split("x")))
    extents = value if isinstance(value, list) else [value]
    if not all(type(each) is int and each >= 0 for each in extents):
        raise refuse(key, "a shape such as [8, 2048]", value)
    if len(extents) > 32 or math.prod(filter(None, extents)) > MOST_GM_BYTES:
        raise refuse(key, f"at most 32 axes and {MOST_GM_BYTES} elements", value)
    return tuple(extents)


def _range(key: str, value: Any) -> Any:
    numbers = isinstance(value, list) and all(type(each) in (int, float) and math.isfinite(each) for each in value)
    if not numbers or len(value) != 2 or value[0] > value[1]:
        raise refuse(key, "[lowest, highest]", value)
    return value


def _threads(key: str, value: Any) -> Any:
    counts = _list_of(_number(1))(key, value)
    if not 1 <= len(counts) <= 3:
        raise refuse(key, "one to three counts", value)
    return counts


def _checks(key: str, value: Any) -> frozenset[str]:
    if value in ("all", "none"):
        return frozenset(CHECK_CATEGORIES if value == "all" else ())
    return frozenset(_list_of(_one_of(*CHECK_CATEGORIES))(key, value))


def _tensors(rules: Mapping[str, Rule]) -> Rule:
    """A list of names stands for tensors that take every default."""
    each = _named(table({**rules, "file": _text, "dtype": _dtype, "shape": _shape}, "file"))

    def check(key: str, value: Any) -> Any:
        return each(key, value) if isinstance(value, dict) else {name: {} for name in _list_of(_text)(key, value)}

    return check


def _values(key: str, value: Any) -> Any:
    """Numbers, strings, and lists and tables of them."""
    if isinstance(value, dict | list):
        return (_named if isinstance(value, dict) else _list_of)(_values)(key, value)
    return of_type("a number, a string or a list", str, int, float, bool)(key, value)


TABLE = of_type("a table", dict)
_PRINTED = of_type("a string", str)
_FLAG = of_type("true or false", bool)

_EXPECTATIONS = {
    "reference": _text,
    "golden": _named(_text),
    "verify": _text,
    "stdout": _PRINTED,
    "prints": _list_of(_PRINTED),
    "diagnostic": _list_of(table({"code": _text, "line": _number(1), "block": _number(0)}, "code")),
    "status": _one_of(*(each for each in EXIT_CODES if each not in ("internal-error", "interrupted"))),
    "rtol": _number(0, whole=False),
    "atol": _number(0, whole=False),
    "mismatches": _number(0, whole=False),
    "equal_nan": _FLAG,
}

_HUNT = {
    "inputs": _named(_text),
    "outputs": _named(_text),
    "blocks": _word,
    "sizes": _named(_word),
    "runs": _number(1),
    "seconds": _number(0, 10**8, whole=False),
}

CASE_KEYS: dict[str, Rule] = {
    "name": _text,
    "source": _list_of(_text),
    "kernel": _text,
    "target": _word,
    "defines": _named(_word),
    "include": _list_of(_text),
    "compile_commands": _text,
    "blocks": _number(1, 65535),
    "threads": _threads,
    "dtype": _dtype,
    "shape": _shape,
    "inputs": _tensors({"range": _range, "values": _values}),
    "outputs": _tensors({}),
    "args": _named(_values),
    "attrs": _named(_values),
    "tiling": lambda key, value: value if isinstance(value, str) else _named(_values)(key, value),
    "tiling_key": _number(0),
    "argv": _list_of(_word),
    "copy": _list_of(_text),
    "setup": _text,
    "checks": _checks,
    "ignore": _list_of(_text),
    "strict": _FLAG,
    "auto_sync": _FLAG,
    "max_errors": _number(0),
    "seed": _number(0),
    "timeout": _number(0, 10**8, whole=False),
    "hunt": lambda key, value: {} if value is True else table(_HUNT)(key, value),
    "matrix": _list_of(_named(_list_of(_values))),
    "expect": table(_EXPECTATIONS),
}
