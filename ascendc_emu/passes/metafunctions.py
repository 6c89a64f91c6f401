"""`X<...>::type`, where the definition of `X` holds nothing but aliases, is worked out without making the class.

Metaprograms name tens of thousands of these, and never use the class itself.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ascendc_emu.diagnostics import Location
from ascendc_emu.frontend import syntax as s
from ascendc_emu.passes import templates, type_ids
from ascendc_emu.passes.entities import Alias, Given, Template, Written
from ascendc_emu.passes.scopes import AliasScope, Scope


def note(template: Template, definition: s.ClassSpecifier) -> None:
    """Called when an instance has been made from this definition, so that its members are parsed."""
    if definition not in template.aliases and (found := _aliases(definition, template.name)):
        template.aliases[definition] = found


def _aliases(definition: s.ClassSpecifier, name: str) -> dict[str, s.Declaration]:
    if definition.bases or definition.attributes or definition.key != "struct":
        return {}
    stream, position = definition.body.stream, definition.body.start
    found = {}
    while position < definition.body.stop:
        node, stop = stream.parsed.get(("declaration", position), (None, 0))
        if not isinstance(node, s.Declaration) or "typedef" not in node.specifiers or node.attributes:
            return {}
        words = stream.texts[position:stop]
        own = node.declarators[0].name if len(node.declarators) == 1 else None
        names_class = any(word == name and words[at + 1] != "<" for at, word in enumerate(words))
        if own is None or names_class or "{" in words or _names_itself(node, own.text):
            return {}
        found[own.text], position = node, stop
    return found


def _names_itself(node: s.Declaration, name: str) -> bool:
    base = type_ids.leaf(node.declarators[0].type)
    return isinstance(base, s.NamedType) and base.name.parts[0].text == name


def stand_in(
    template: Template, arguments: Sequence[Given], wanted: str, scope: Scope, location: Location
) -> AliasScope | None:
    """What takes the place of the instance, if `wanted` is one of the aliases that are all it has."""
    known, key = template.alias_scopes, tuple(arguments)
    if key not in known:
        bound, key = templates.bound_with_key(template, arguments, location)
        if key not in known:
            known[key] = _alias_scope(template, *templates.choose(template, bound, location))
            scope.unit.count_instance(location)
    found = known[key]
    return found if found and wanted in found.aliases else None


def _alias_scope(template: Template, definition: object, parameters: Scope) -> AliasScope | None:
    aliases = template.aliases.get(definition)
    if aliases is None:
        return None
    scope = AliasScope(parameters, template.name, aliases)
    for name, node in aliases.items():
        (declarator,) = node.declarators
        scope.names[name] = Alias(
            partial(type_ids.resolve, declarator.type, scope), Written([], node, declarator, scope)
        )
    return scope
