"""Pack expansion: a pattern is analysed once for each element, in a scope where its packs name that element."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ascendc_emu.diagnostics import CompileError
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import types as t
from ascendc_emu.passes.scopes import Expansion, Scope


def mentioned(node: s.Node | None, expanded_too: bool = True) -> set[str]:
    """The first word of every name in a tree. Without `expanded_too`, inner expansions are left out."""
    if node is None:
        return set()
    if node.first_words is None:
        node.first_words = _first_words(node)
    return node.first_words[expanded_too]


def _first_words(node: s.Node) -> tuple[set[str], set[str]]:
    """Those outside expansions, and all."""
    found: set[str] = set()
    expansions: list[s.Node] = []
    pending: list[object] = [node]
    while pending:
        item = pending.pop()
        if isinstance(item, s.Name):
            if item.parts and not item.rooted:
                found.add(item.parts[0].text)
            for part in item.parts:
                pending += filter(None, (part.arguments, part.type))
        elif isinstance(item, s.KeywordType):
            found.add(item.spelling)
        elif isinstance(item, list):
            pending += item
        elif isinstance(item, s.Node) and not isinstance(item, s.Braces):
            if isinstance(item, s.Lambda):
                words = item.body.stream.texts[item.body.start : item.body.stop]
                found.update(() if "..." in words else filter(str.isidentifier, words))
            parts = [getattr(item, name) for name in getattr(item, "__match_args__", ())]
            if isinstance(item, (s.PackExpansion, s.Fold)) or (isinstance(item, s.Query) and item.kind == "sizeof..."):
                expansions += [each for each in parts if isinstance(each, s.Node)]
            else:
                pending += filter(None, parts)
    return found, found.union(*map(mentioned, expansions)) if expansions else found


def packs_in(pattern: s.Node, scope: Scope) -> dict[str, t.Pack[object]]:
    return {name: pack for name in mentioned(pattern, expanded_too=False) if (pack := whole(name, scope))}


def whole(name: str, scope: Scope | None) -> t.Pack[object] | None:
    """The pack of this name, even from inside an expansion in which the name stands for one element."""
    while scope and name not in scope.names:
        scope = scope.parent
    found = scope.packs[name] if isinstance(scope, Expansion) else scope and scope.names[name]
    return found if isinstance(found, t.Pack) else None


def expand(pattern: s.Node, scope: Scope) -> list[Scope]:
    packs = packs_in(pattern, scope)
    lengths = {len(pack.items) for pack in packs.values()}
    if len(lengths) != 1:
        raise CompileError("the packs differ in length" if packs else "there is no pack to expand", pattern.location)
    return [Expansion(scope, packs, index) for index in range(lengths.pop())]


def plain_name(node: s.Node) -> str:
    """The one word that a type or an expression consists of, or an empty string."""
    name = node.name if isinstance(node, s.NamedType) else node
    return name.text if isinstance(name, s.Name) and not name.qualified and name.parts[0].arguments is None else ""


def flatten(nodes: Iterable[s.Node], scope: Scope) -> Iterator[tuple[s.Node, Scope]]:
    """Each item of a list in which some may be expansions, with the scope to analyse it in."""
    for node in nodes:
        if isinstance(node, s.PackExpansion):
            yield from ((node.pattern, each) for each in expand(node.pattern, scope))
        else:
            yield node, scope
