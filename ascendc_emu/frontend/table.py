"""The LALR(1) table that Lark builds from grammar/cpp.lark, as plain data.

Importing Lark and building the table take about a second, so the table is cached and Lark is imported only to build it.
"""

from __future__ import annotations

import os
from functools import cache as memoised
from typing import Any, NamedTuple

from ascendc_emu import cache

START_SYMBOLS = (
    "declaration",
    "block_item",
    "expression",
    "list_items",
    "enumerators",
    "type_id",
    "template_parameter",
    "template_argument",
)
END_OF_INPUT = "$END"


Rule = tuple[str, int, str | None, tuple[int, ...]]
"""Its symbol; its length; the function that makes the node, or None if it hands on its only child; and which children
that takes: all but punctuation and keywords. A plain tuple unpacks much faster than a named one."""


class Table(NamedTuple):
    actions: list[dict[str, int]]
    """For a state and a symbol: the state to shift to, or `~n` to reduce by rule n."""
    rules: list[Rule]
    starts: dict[str, tuple[int, int]]
    """For a start symbol, its first state and its accepting one."""


@memoised
def parser_table() -> Table:
    return Table(*cache.cached(("grammar", cache.fingerprint("grammar", "frontend")), _build))


def _build() -> tuple[Any, ...]:
    from lark import Lark
    from lark.parsers.lalr_analysis import Shift

    with open(os.path.join(cache.grammar_folder(), "cpp.lark"), encoding="utf-8") as file:
        lark = Lark(file.read(), parser="lalr", lexer="basic", start=list(START_SYMBOLS))
    table = lark.parser.parser._parse_table
    spellings = {terminal.name: terminal.pattern.value for terminal in lark.terminals}
    numbers = {rule: number for number, rule in enumerate(lark.rules)}
    actions = [
        {
            str(spellings.get(symbol, symbol)): target if action is Shift else ~numbers[target]
            for symbol, (action, target) in table.states[state].items()
        }
        for state in range(len(table.states))
    ]
    rules = []
    for rule in lark.rules:
        keep_all = rule.options.keep_all_tokens
        kept = [at for at, symbol in enumerate(rule.expansion) if keep_all or not getattr(symbol, "filter_out", False)]
        rules.append((str(rule.origin.name), len(rule.expansion), rule.alias and str(rule.alias), tuple(kept)))
    return actions, rules, {start: (table.start_states[start], table.end_states[start]) for start in START_SYMBOLS}
