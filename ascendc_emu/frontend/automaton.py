"""Steps through the LALR table, one terminal at a time, and can say whether a terminal would be accepted."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from ascendc_emu.diagnostics import NOWHERE
from ascendc_emu.frontend.syntax import Node
from ascendc_emu.frontend.table import END_OF_INPUT, parser_table
from ascendc_emu.frontend.tokens import Token

_CHAINS: dict[tuple[int, int, str], int] = {}
_VERDICTS: dict[tuple[int, int, str], bool] = {}
"""Both by the two states on top and a terminal, where the rest of the stack plays no part."""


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
        key = states[-2] if len(states) > 1 else -1, states[-1], terminal
        if (known := _VERDICTS.get(key)) is None:
            known, kept = self._try_reductions(action, terminal)
            if kept >= len(states) - 1:
                _VERDICTS[key] = known
        return known

    def _try_reductions(self, action: int | None, terminal: str) -> tuple[bool, int]:
        actions, states = self._actions, self._states
        kept, pushed = len(states), list[int]()
        while action is not None and action < 0:
            symbol, length, _, _ = self._rules[~action]
            if length > len(pushed):
                kept -= length - len(pushed)
            if length:
                del pushed[-length:]
            pushed.append(actions[pushed[-1] if pushed else states[kept - 1]][symbol])
            if pushed[-1] == self._accepting and terminal == END_OF_INPUT:
                return True, 0
            action = actions[pushed[-1]].get(terminal)
        return action is not None, kept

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
            if not length:  # Its value takes the place of one that is not there.
                states.append(state)
                values.append(None)
                origins.append(token)
            base = len(values) - (length or 1)
            if len(kept) == 1:
                node = values[base + kept[0]] if builder is None else self._builders[builder](values[base + kept[0]])
            else:
                children = values[base : base + length] if len(kept) == length else [values[base + at] for at in kept]
                node = children[0] if builder is None else self._builders[builder](*children)
            if isinstance(node, Node) and node.location is NOWHERE:
                node.location = origins[base].location
            if length > 1:
                del states[base + 2 :], values[base + 1 :], origins[base + 1 :]
            state = states[-1] = actions[states[base]][symbol]
            values[-1] = node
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
