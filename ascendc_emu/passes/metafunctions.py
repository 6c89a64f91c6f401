"""`X<...>::type`, where the definition of `X` holds nothing but aliases, is worked out without making the class.

Metaprograms name hundreds of thousands of these, and never use the class itself. So an alias is turned into a Python
function of the template's arguments, which leaves to the other passes whatever is not one of a few plain forms.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from operator import itemgetter

from ascendc_emu.diagnostics import Location
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import types as t
from ascendc_emu.passes import forms, lookup, packs, templates, type_ids
from ascendc_emu.passes.entities import Alias, Given, Specialization, Template, Written
from ascendc_emu.passes.scopes import AliasScope, Scope

Arguments = dict[str, t.Argument]
Formula = Callable[[Arguments], Given]
_NO_ALIAS = t.Type("(no alias)")


def note(template: Template, definition: s.ClassSpecifier) -> None:
    """Called when an instance has been made from this definition, so that its members are parsed."""
    if definition not in template.aliases and (found := _aliases(definition, template.name)):
        template.aliases[definition] = _Aliases(template, found)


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


def member(template: Template, arguments: tuple[Given, ...], wanted: str, location: Location) -> t.Type | None:
    """None unless `wanted` is one of the aliases that are all that the instance has."""
    key = wanted, arguments
    if (found := template.results.get(key)) is None:
        if forms.are_converted(arguments, template):
            found = template.results[key] = _result(template, arguments, wanted, location)
        else:
            converted = templates.bound_with_key(template, arguments, location)[1]
            if (found := template.results.get((wanted, converted))) is None:
                found = template.results[wanted, converted] = _result(template, converted, wanted, location)
    return None if found is _NO_ALIAS else found


def _result(template: Template, arguments: tuple[t.Argument, ...], wanted: str, location: Location) -> t.Type:
    special, bound = templates.best_specialization(template, arguments, location)
    aliases = template.aliases.get(special.definition if special else template.definition)
    if not isinstance(aliases, _Aliases) or wanted not in aliases.declared:
        return _NO_ALIAS
    template.scope.unit.count_step(location)
    aliases.special = special
    return aliases.value(wanted, bound if special else templates.bound_with_key(template, arguments, location)[0])


class _Aliases:
    """The members of one definition."""

    special: Specialization | None = None
    """The specialisation that it belongs to, if it is not the template's own."""

    def __init__(self, template: Template, declared: dict[str, s.Declaration]) -> None:
        self.declared = declared
        self._template = template
        self._formulas: dict[str, Formula] = {}

    def value(self, name: str, arguments: Arguments) -> t.Type:
        """The result is added to `arguments`, for the aliases that name this one."""
        if name not in self._formulas:
            self._formulas[name] = self._formula(self.declared[name].declarators[0].type, self._scope(arguments))
        found = arguments.get(name) or self._formulas[name](arguments)
        if not isinstance(found, t.Type):  # The ordinary way gives the error.
            found = type_ids.resolve(self.declared[name].declarators[0].type, self._scope(arguments))
        arguments[name] = found
        return found

    def _scope(self, arguments: Arguments) -> Scope:
        owner = self.special or self._template
        scope = AliasScope(templates.scope_with(owner.parameters, arguments, owner.scope), self._template.name)
        for name, node in self.declared.items():
            written = Written([], node, node.declarators[0], scope)
            scope.names[name] = Alias(partial(type_ids.resolve, written.declarator.type, scope), written)
        return scope

    def _ordinary(self, node: s.Node) -> Formula:
        return lambda arguments: templates.evaluate(node, self._scope(arguments))

    def _parameter(self, node: s.Node, pack: bool = False) -> str:
        word = packs.plain_name(node)
        parameters = (self.special or self._template).parameters
        return word if word and any(each.name == word and each.pack == pack for each in parameters) else ""

    def _formula(self, node: s.Node, example: Scope) -> Formula:
        """`example` is the scope of one instance. A name that is no parameter means the same in all."""
        if word := self._parameter(node):
            return itemgetter(word)
        if (word := packs.plain_name(node)) in self.declared:
            return partial(self.value, word)
        if isinstance(node, (s.Literal, s.KeywordType)):
            return self._remembered(node, [])
        if isinstance(node, s.Binary):
            operands = [each for each in (node.left, node.right) if not isinstance(each, s.Literal)]
            if all(map(self._parameter, operands)):
                return self._remembered(node, list(map(packs.plain_name, operands)))
        name = node.name if isinstance(node, s.NamedType) and not node.key else None
        return (name and self._instance(name, node, example)) or self._ordinary(node)

    def _remembered(self, node: s.Node, parameters: list[str]) -> Formula:
        """Of what depends on these parameters alone."""
        known: dict[object, Given] = {}
        ordinary, key_of = self._ordinary(node), itemgetter(*parameters) if parameters else lambda _: None

        def formula(arguments: Arguments) -> Given:
            key = key_of(arguments)
            return known.get(key) or known.setdefault(key, ordinary(arguments))

        return formula

    def _instance(self, name: s.Name, node: s.Node, example: Scope) -> Formula | None:
        """Of `X<...>` and `X<...>::type`."""
        head = name if name.parts[-1].arguments is not None or not name.qualified else name.qualifier
        written, location, first = head.parts[-1].arguments, name.location, name.parts[0].text
        if written is None or any(each.arguments is not None or each.type for each in head.parts[:-1]):
            return None
        if first in self.declared or (example.parent and first in example.parent.names):
            return None
        template = lookup.find(head, example)
        if not isinstance(template, Template) or template.kind == "variable":
            return None
        parts = [self._argument(each, example) for each in written]
        if None in parts:
            return None

        def formula(arguments: Arguments) -> Given:
            given: list[Given] = []
            for part in parts:
                if isinstance(part, str):
                    given += arguments[part].items  # type: ignore[union-attr]
                elif part:
                    given.append(part(arguments))
            if head is name:
                return templates.instantiate_class(template, given, location)
            found = template.aliases and member(template, tuple(given), name.text, location)
            return found or templates.evaluate(node, self._scope(arguments))

        return formula

    def _argument(self, node: s.Node, example: Scope) -> Formula | str | None:
        """A string is the name of a pack that is spread out."""
        if isinstance(node, s.PackExpansion):
            return self._parameter(node.pattern, pack=True) or None
        return self._formula(node, example)
