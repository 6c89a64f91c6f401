"""Pack expansion: a pattern is analysed once for each element, in a scope where its packs name that element."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ascendc_emu.diagnostics import CompileError
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import types as t
from ascendc_emu.passes import lookup
from ascendc_emu.passes.scopes import Scope


def mentioned(node: object, expanded_too: bool = True) -> set[str]:
    """The first word of every name in a tree. Without `expanded_too`, inner expansions are left out."""
    known: dict[bool, set[str]] = vars(node).setdefault("_mentioned", {}) if isinstance(node, s.Node) else {}
    if expanded_too not in known:
        known[expanded_too] = _first_words(node, expanded_too)
    return known[expanded_too]


def _first_words(node: object, expanded_too: bool) -> set[str]:
    found: set[str] = set()
    pending = [node]
    while pending:
        item = pending.pop()
        if isinstance(item, list):
            pending += item
        elif isinstance(item, s.Node | s.Part) and not isinstance(item, s.Braces):
            expands = isinstance(item, s.PackExpansion | s.Fold) or getattr(item, "kind", "") == "sizeof..."
            if isinstance(item, s.Name) and not item.rooted:
                found.add(item.parts[0].text)
            elif isinstance(item, s.KeywordType):
                found.add(item.spelling)
            elif isinstance(item, s.Lambda):
                words = item.body.stream.texts[item.body.start : item.body.stop]
                found.update(() if "..." in words else filter(str.isidentifier, words))
            if expanded_too or not expands:
                pending += vars(item).values()
    return found


def packs_in(pattern: s.Node, scope: Scope) -> dict[str, t.Pack]:
    found = {name: lookup.unqualified(scope, name) for name in mentioned(pattern, expanded_too=False)}
    return {name: entity for name, entity in found.items() if isinstance(entity, t.Pack)}


def whole(name: str, scope: Scope | None) -> t.Pack | None:
    """A pack, even from inside an expansion in which its name stands for one element."""
    while scope and not isinstance(scope.names.get(name), t.Pack):
        scope = scope.parent
    found = scope.names[name] if scope else None
    return found if isinstance(found, t.Pack) else None


def expand(pattern: s.Node, scope: Scope) -> list[Scope]:
    packs = packs_in(pattern, scope)
    lengths = {len(pack.items) for pack in packs.values()}
    if len(lengths) != 1:
        raise CompileError("the packs differ in length" if packs else "there is no pack to expand", pattern.location)
    scopes = [Scope(scope) for _ in range(lengths.pop())]
    for index, each in enumerate(scopes):
        each.names.update({name: pack.items[index] for name, pack in packs.items()})
    return scopes


def flatten(nodes: Iterable[s.Node], scope: Scope) -> Iterator[tuple[s.Node, Scope]]:
    """Each item of a list in which some may be expansions, with the scope to analyse it in."""
    for node in nodes:
        if isinstance(node, s.PackExpansion):
            yield from ((node.pattern, each) for each in expand(node.pattern, scope))
        else:
            yield node, scope
