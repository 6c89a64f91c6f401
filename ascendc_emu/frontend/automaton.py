"""Steps through the LALR table, one terminal at a time, and can say whether a terminal would be accepted."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from ascendc_emu.diagnostics import NOWHERE
from ascendc_emu.frontend.syntax import Node
from ascendc_emu.frontend.table import END_OF_INPUT, parser_table
from ascendc_emu.frontend.tokens import Token

_CHAINS: dict[tuple[int, int, str], int] = {}


class Automaton:
    def __init__(self, start: str, builders: Mapping[str, Callable[..., Any]]) -> None:
        self._actions, self._rules, starts = parser_table()
        first, self._accepting = starts[start]
        self.start = start
        self._builders = builders
        self._states = [first]
        self._values: list[Any] = []
        self._origins: list[Token] = []  # The first token of each value.

    def accepts(self, terminal: str) -> bool:
        """LALR lookaheads are too generous, so the reductions are tried, above the part of the stack that they keep."""
        actions, states = self._actions, self._states
        action = actions[states[-1]].get(terminal)
        if action is None or action >= 0:
            return action is not None
        kept, pushed = len(states), list[int]()
        while action is not None and action < 0:
            symbol, length, _, _ = self._rules[~action]
            if length > len(pushed):
                kept -= length - len(pushed)
            if length:
                del pushed[-length:]
            pushed.append(actions[pushed[-1] if pushed else states[kept - 1]][symbol])
            if pushed[-1] == self._accepting and terminal == END_OF_INPUT:
                return True
            action = actions[pushed[-1]].get(terminal)
        return action is not None

    def feed(self, terminal: str, value: Any, token: Token) -> bool:
        """Return False, leaving the automaton useless, if the terminal cannot stand here."""
        actions, rules = self._actions, self._rules
        states, values, origins = self._states, self._values, self._origins
        last = self._accepting if terminal is END_OF_INPUT else -1
        state = states[-1]
        while state != last:
            action = actions[state].get(terminal)
            if action is None:
                return False
            if action >= 0:
                states.append(action)
                values.append(value)
                origins.append(token)
                break
            symbol, length, builder, kept = rules[~action]
            if builder is None and length == 1:
                key = states[-2], state, terminal
                state = states[-1] = _CHAINS.get(key) or self._chain(*key)
                continue
            base = len(values) - length
            children = values[base:] if len(kept) == length else [values[base + at] for at in kept]
            node = children[0] if builder is None else self._builders[builder](*children)
            if not length:
                origins.append(token)
            if isinstance(node, Node) and node.location is NOWHERE:
                node.location = origins[base].location
            state = actions[states[base]][symbol]
            states[base + 1 :], values[base:] = (state,), (node,)
            del origins[base + 1 :]
        return True

    def _chain(self, below: int, start: int, terminal: str) -> int:
        """The state after all reductions that only rename the top value, as an operand has a dozen."""
        state, action = start, self._actions[start].get(terminal)
        while action is not None and action < 0 and self._rules[~action][1:3] == (1, None):
            state = self._actions[below][self._rules[~action][0]]
            action = self._actions[state].get(terminal)
        _CHAINS[below, start, terminal] = state
        return state

    @property
    def below_top(self) -> Any:
        """The value before the last terminal."""
        return self._values[-2] if len(self._values) > 1 else None

    @property
    def result(self) -> Any:
        return self._values[-1]
