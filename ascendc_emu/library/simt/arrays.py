"""Functions that are written once, for arrays, and serve both ways of running a block."""

from __future__ import annotations

from functools import reduce
from typing import Any

import numpy as np

from ascendc_emu.diagnostics import Severity
from ascendc_emu.library.binding import Body, Call, with_lanes
from ascendc_emu.machine.unwritten import carried, plain
from ascendc_emu.runtime.lanes import Mask, as_scalar


def pure(call: Call, function: Body) -> Body:
    """The body for a function of each thread's own arguments. It gets arrays, and its result is cast."""
    types: list[Any] = [call.result, *(type for _, type in call.parameters)]
    result, *dtypes = (type.dtype for type in types)

    def body(*arguments: Any) -> Any:
        arrays = [np.array([value], dtype) for value, dtype in zip(arguments, dtypes, strict=True)]
        with np.errstate(all="ignore"):
            value = as_scalar(function(*arrays).astype(result)[0])
        return reduce(lambda found, each: carried(each, found), arguments, value)

    return with_lanes(body, _for_active_threads(function, result))


def _for_active_threads(function: Body, result: np.dtype[Any]) -> Body:
    def for_arrays(_: Any, mask: Any, *arguments: Any) -> Any:
        if not any(each.ndim for each in arguments):
            return function(*(each.reshape(1) for each in arguments)).astype(result)[0]
        return mask.spread(function(*map(mask.pick, arguments)).astype(result))

    return for_arrays


def reporting(call: Call, body: Body, breaks: Body, severity: Severity, code: str, message: str) -> Body:
    """A body from `pure`, with a rule that `breaks` tests on its first argument."""

    def for_one(*arguments: Any) -> Any:
        if breaks(plain(arguments[0])):
            call.report(severity, code, message)
        return body(*arguments)

    def for_arrays(lanes: Any, mask: Mask, *arguments: Any) -> Any:
        if np.any(breaks(mask.pick(arguments[0]))):
            lanes.give_up(message)
        return vars(body)["lanes"](lanes, mask, *arguments)

    return with_lanes(for_one, for_arrays)
