"""Calls a compiled loop: hands it the variables, answers its questions, and announces the accesses that it has made."""

from __future__ import annotations

import ctypes
import mmap
from collections.abc import Callable, Generator
from typing import Any, NamedTuple

import numpy as np

from ascendc_emu.diagnostics import LimitExceeded, Stop
from ascendc_emu.machine import llvm
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.scalars import ScalarUnit
from ascendc_emu.machine.sites import Site
from ascendc_emu.runtime.hot import layout, support
from ascendc_emu.runtime.hot.memory import RefusedError, State, address_of
from ascendc_emu.runtime.types import Type
from ascendc_emu.runtime.wrapping import Wrapper

_UNDO_BYTES = 2 * 24
"""Of one store: an entry for its bytes, and one for their marks."""
_QUESTION_COST = 100
"""As much work as the ordinary text would do in the time that one about an object takes."""
_LOOP = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)
"""Takes the address of the state, and gives how the call ended."""
_CALLBACK = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)


class Details(NamedTuple):
    """What `codegen/hot/loops.py` tells of a loop."""

    text: str
    slots: list[int]
    """The size of each."""
    prepare: Callable[..., tuple[Any, ...]]
    """From the variables as the ordinary text holds them, the value of each that is in a register, or else its address."""
    variables: list[Type | None]
    """The type of each that is in a register."""
    accesses: list[tuple[Site, int, bool]]
    """The statement, the size and whether it writes."""
    questions: list[tuple[str, Type, Any, list[Type]]]
    """The kind, the type of the answer, and the function to call for it, if any, with the types of its parameters."""
    wrapper: Wrapper


class Runner:
    def __init__(self, machine: Machine, details: Details, changed: list[int]) -> None:
        self._machine, self._details, self._changed = machine, details, changed
        self._function = _LOOP(llvm.compiled(support.DECLARATIONS + details.text, support.TEXT))
        self._state = state = State(machine, details.slots)
        self._error: BaseException | None = None
        count, stores = len(details.accesses), sum(writes for _, _, writes in details.accesses)
        # Pages of these take no memory until they are touched.
        self._logs = np.frombuffer(mmap.mmap(-1, 8 * layout.LOG_WORDS * max(count, 1)), np.int64)
        self._undo = mmap.mmap(-1, _UNDO_BYTES * layout.FUEL * max(stores, 1))
        self._log_starts = [
            address_of(self._logs) + 8 * (at * layout.LOG_WORDS + layout.FILTER_WORDS) for at in range(count)
        ]
        answers = self._answers()
        next(answers)
        self._callback = _CALLBACK(answers.send)
        state.words[layout.UNDO_START], state.words[layout.FIRST_LOG] = address_of(self._undo), address_of(self._logs)
        state.words[layout.CALLBACK] = ctypes.cast(self._callback, ctypes.c_void_p).value or 0
        for at, start in enumerate(self._log_starts):
            state.words[layout.LOGS + at] = start

    def run(self, variables: list[Any], weight: int) -> tuple[int, int]:
        """As many passes as it can, which change `variables`. The result is how it ended, and the work that it saved."""
        if not self._machine.on_host and not isinstance(self._machine.core.scalars, ScalarUnit):
            return layout.REFUSED, 0  # SIMT threads have accesses and maths of their own.
        gain = 0
        while True:
            try:
                status, passes, jumps, asked = self._call(variables)
            except RefusedError:
                return layout.REFUSED, gain
            saved = max(passes * weight, jumps * len(self._details.accesses)) - asked * _QUESTION_COST
            gain += saved
            ran_out = jumps > layout.FUEL // 2 or asked >= layout.MOST_CELLS
            if status == layout.LEFT or saved <= 0 or (status == layout.REFUSED and not ran_out):
                return status, gain

    def _call(self, variables: list[Any]) -> tuple[int, int, int, int]:
        """How it ended, its passes, their backward jumps, and the questions that it has asked."""
        state, words, types = self._state, self._state.words, self._details.variables
        try:
            for at, (type, value) in enumerate(zip(types, self._details.prepare(*variables), strict=True)):
                word = layout.VARIABLES + 2 * at
                words[word + 1] = is_set = state.put(word, type, value)
                if not is_set and type is None:
                    raise RefusedError
            words[layout.PASSES], words[layout.FUEL_LEFT] = -1, layout.FUEL
            words[layout.MAY_WRAP] = not self._details.wrapper.is_following
            status = self._function(state.address)
            error, self._error = self._error, None
            if error:
                raise error
            for at in self._changed:
                if words[layout.VARIABLES + 2 * at + 1] & 1:
                    variables[at] = state.get(layout.VARIABLES + 2 * at, types[at])
            state.write_back()
            self._announce()
            return status, words[layout.PASSES], layout.FUEL - words[layout.FUEL_LEFT], state.asked
        finally:
            state.clear()

    def _answers(self) -> Generator[int, int, None]:
        """No exception can pass through machine code. A generator resumes inside its `try`, which so catches a signal's too."""
        while True:
            try:
                answer = 0
                while True:
                    answer = self._answer((yield answer))
            except GeneratorExit:
                return
            except BaseException as error:
                is_refusal = isinstance(error, RefusedError | Stop) and not isinstance(error, LimitExceeded)
                self._error = None if is_refusal else error

    def _answer(self, question: int) -> int:
        """The pointer to a cell."""
        state = self._state
        kind, type, function, parameters = self._details.questions[(question >> layout.QUESTION_SHIFT) - 1]
        if kind == "call":
            result = function(*[state.get(layout.ARGUMENTS + at, each) for at, each in enumerate(parameters)])
            return state.address + 8 * layout.ARGUMENTS if state.put(layout.ARGUMENTS, type, result) else 0
        if kind == "constant":
            return state.remember(question, state.new_cell(type, function()))
        address = question & (1 << layout.QUESTION_SHIFT) - 1
        cell = state.array_cell(address, type) if kind == "array" else state.scalar_cell(address, type, kind == "write")
        return state.remember(question, cell)

    def _announce(self) -> None:
        """The accesses of a pass that was undone count too, since the ordinary text is about to make the same."""
        words, starts = self._state.words, self._log_starts
        for at, end in enumerate(words[layout.LOGS : layout.LOGS + len(starts)].tolist()):
            if end != starts[at]:
                words[layout.LOGS + at] = starts[at]
                first = at * layout.LOG_WORDS + layout.FILTER_WORDS
                self._logs[first - layout.FILTER_WORDS : first] = 0
                site, size, writes = self._details.accesses[at]
                for region, offsets in self._state.by_region(self._logs[first : first + (end - starts[at]) // 8]):
                    self._machine.core.scalars.add(region.instructions[writes], region.buffer, size, site, offsets)
