"""Name lookup: unqualified, qualified, in classes, and by argument."""

from __future__ import annotations

import contextlib
from collections.abc import Collection, Iterable
from typing import NamedTuple

from ascendc_emu.diagnostics import CompileError, Stop, Unsupported
from ascendc_emu.frontend import parser
from ascendc_emu.frontend import syntax as s
from ascendc_emu.frontend.names import Kind
from ascendc_emu.frontend.skimming import USING
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Variable
from ascendc_emu.passes import builtins, classes, declarations, metafunctions, templates, type_ids, unknown_names
from ascendc_emu.passes.entities import (
    Candidate,
    ClassEntity,
    EnumEntity,
    FunctionTemplate,
    Lazy,
    Overloads,
    Template,
)
from ascendc_emu.passes.scopes import (
    EVERYTHING,
    ClassScope,
    Namespace,
    Point,
    Scope,
    TemplateScope,
    enclosing_namespace,
)

_QUALIFYING = (t.Type, Template, Namespace, t.Pack, Stop)
_UNFORCED = (Lazy, Stop)


class _Answer(NamedTuple):
    """In place of a class that was not made, the one member that is asked of it."""

    member: t.Type


def _load_shipped(namespace: Namespace, name: str) -> None:
    namespace.loaded.add(name)
    unit = namespace.unit
    for header, number in unit.headers.names.get(namespace.path, {}).get(name, ()):
        if header in unit.included and number not in namespace.loaded and not namespace.internal:
            namespace.loaded.add(number)
            point = Point(namespace, 0)
            for node in parser.parse_each(
                "declaration", parser.whole(unit.headers.stream(number)), Oracle(point, name)
            ):
                declarations.declare(node, point)
            if isinstance(namespace.shipped_names.names.get(name), Namespace):
                break  # The other headers only open it again.


def table(scope: Scope) -> Scope:
    """The scope whose `names` take a declaration that is written in `scope`."""
    home = scope.home
    return home.shipped_names if isinstance(home, Namespace) and scope.shipped else home


def _merged(first: object, second: object) -> object:
    if isinstance(first, Overloads) and isinstance(second, Overloads) and first is not second:
        return Overloads(list(dict.fromkeys(first.candidates + second.candidates)))
    return second if first is None else first


def _own(scope: Scope, name: str, tags: bool) -> object:
    found = scope.names.get(name)
    if tags and found is not None and not _may_qualify(found):
        return scope.tags.get(name)
    return found


def _may_qualify(entity: object) -> bool:
    return isinstance(entity, _QUALIFYING) or (isinstance(entity, Lazy) and entity.is_type)


def declared_in(namespace: Namespace, name: str, horizon: int = EVERYTHING, tags: bool = False) -> object:
    """The user's declaration hides a shipped one, unless both are functions."""
    if name not in namespace.loaded:
        _load_shipped(namespace, name)
    found = _own(namespace, name, tags) if namespace.order.get(name, 0) <= horizon else None
    if isinstance(found, Overloads) and found.candidates and found.candidates[-1].written.scope.horizon > horizon:
        found = Overloads([each for each in found.candidates if each.written.scope.horizon <= horizon])
    found = _merged(found, _own(namespace.shipped_names, name, tags))
    for inner in namespace.inline:
        found = _merged(found, declared_in(inner, name, horizon, tags))
    return found


def _nominate(scope: Scope, nominated: list[Namespace], horizon: int) -> None:
    if isinstance(scope, Namespace):
        if USING not in scope.loaded:
            _load_shipped(scope, USING)
        direct = scope.shipped_names.nominated
        if horizon:
            direct += tuple(
                each
                for owner in (scope, *scope.inline)
                for each in owner.nominated
                if owner.directives.get(each, 0) <= horizon
            )
    else:
        direct = scope.nominated
    for namespace in direct:
        if namespace not in nominated:
            # The shipped standard headers declare more than was asked for, so the program's own names come first.
            nominated.insert(len(nominated) - (bool(nominated) and nominated[-1].path == "std"), namespace)
            _nominate(namespace, nominated, horizon)


def visible_namespaces(scope: Scope | None) -> list[Namespace]:
    found: list[Namespace] = []
    while scope:
        if isinstance(scope, Namespace) and scope not in found:
            found.append(scope)
        _nominate(scope, found, EVERYTHING)
        scope = scope.parent
    return found


def unqualified(start: Scope, name: str, tags: bool = False, skip_classes: bool = False) -> object:
    nominated: list[Namespace] = []
    scope = start
    while (kind := type(scope)) is not Namespace and scope.parent:
        if kind is ClassScope:
            cls = scope.cls  # type: ignore[attr-defined]
            found = None if skip_classes else _in_class(cls, name, tags, cls.dependent_bases)
            if found is not None:
                return found
        elif name in scope.names and (found := _own(scope, name, tags) if tags else scope.names[name]) is not None:
            return found
        if scope.nominated:
            _nominate(scope, nominated, start.horizon)
        scope = scope.parent
    # A template sees what was declared before it. Only if that gives nothing does it see the rest.
    found = _from_namespace(scope, name, tags, start.horizon, nominated)
    if found is None and start.in_template and not start.shipped:
        found = _from_namespace(scope, name, tags, EVERYTHING, nominated)
    return builtins.find(name, start) if found is None else found


def _from_namespace(start: Scope, name: str, tags: bool, horizon: int, nominated: list[Namespace]) -> object:
    key = (start, tags, horizon, *nominated) if nominated else (start, tags, horizon)
    known = start.unit.lookups.get(name)
    if known and key in known:
        return known[key]
    scope: Scope | None = start
    found, nominated = None, nominated[:]
    while isinstance(scope, Namespace) and found is None:
        _nominate(scope, nominated, horizon)
        found = declared_in(scope, name, horizon, tags)
        for other in nominated:
            if scope.encloses(other):  # A nominated namespace's names appear in the nearest one that encloses it.
                found = _merged(found, declared_in(other, name, horizon, tags))
        scope = scope.parent
    start.unit.lookups.setdefault(name, {})[key] = found
    return found


def _in_class(cls: ClassEntity, name: str, tags: bool, skipped: Collection[ClassEntity] = ()) -> object:
    if name in cls.unparsed and not tags:
        classes.declare_unparsed(cls, name)
    found = _own(cls.scope, name, tags) if tags else cls.scope.names.get(name)
    if found is not None:
        return found
    for base in cls.direct_bases:
        if base not in skipped or name == base.simple_name:
            found = _merged(found, _in_class(base, name, tags))
    return found


def member(owner: object, name: str, tags: bool = False, horizon: int = EVERYTHING) -> object:
    """What `owner::name` finds, not yet forced, or None."""
    if isinstance(owner, ClassEntity) and owner.is_complete:
        return _in_class(owner, name, tags)
    if isinstance(owner, _Answer):
        return owner.member
    if isinstance(owner, Namespace):
        found = declared_in(owner, name, horizon, tags)
        if found is None:
            nominated: list[Namespace] = []
            _nominate(owner, nominated, horizon)
            for other in nominated:
                found = _merged(found, declared_in(other, name, horizon, tags))
        return found
    bare = owner.bare if isinstance(owner, t.Type) else None
    if isinstance(bare, ClassEntity):
        classes.complete(bare, bare.location, partly=True)
        return _in_class(bare, name, tags)
    return bare.scope.names.get(name) if isinstance(bare, EnumEntity) else None


def forced(entity: object) -> object:
    if not isinstance(entity, _UNFORCED):
        return entity
    if isinstance(entity, Stop):
        raise entity
    return entity.force()


def qualifier(name: s.Name, scope: Scope, for_lookup: bool = False) -> object:
    """The namespace or type that all parts but the last name. `for_lookup` says that only the last is asked of it."""
    owner: object = scope.unit.root if name.rooted else None
    for at, part in enumerate(name.parts[:-1], 1):
        if part.type is not None:
            owner = t.referred(type_ids.resolve(part.type, scope))
            continue
        found = _step(owner, part.text, scope, tags=True)
        if found is None:
            raise unknown_names.error(part.text, owner, scope, name.location)
        if for_lookup and isinstance(found, Template) and found.aliases and part.arguments is not None:
            arguments = tuple(templates.evaluate_arguments(part.arguments, scope))
            alias = metafunctions.member(found, arguments, name.parts[at].text, name.location)
            owner = _Answer(alias) if alias else templates.instantiate(found, arguments, scope, name.location)
            continue
        owner = found if isinstance(found, Namespace) else applied(forced(found), part, scope, name)
        if not isinstance(owner, (ClassEntity, Namespace)) and not isinstance(
            getattr(owner, "bare", None), (t.Class, t.Enum)
        ):
            raise CompileError(f"'{part.text}' is not a class, a namespace or an enumeration", name.location)
    return owner


def _step(owner: object, text: str, scope: Scope, tags: bool) -> object:
    if owner is None:
        return unqualified(scope, text, tags)
    return member(owner, text, tags, 0 if scope.shipped else EVERYTHING)


def applied(entity: object, part: s.Part, scope: Scope, name: s.Name) -> object:
    """Give a template its arguments. Functions take theirs later, in overload resolution."""
    if part.arguments is None or isinstance(entity, Overloads):
        return entity
    if not isinstance(entity, Template):
        if isinstance(entity, builtins.Trait):
            return entity.apply(templates.evaluate_arguments(part.arguments, scope), scope, name.location)
        if not isinstance(entity, ClassEntity) or not entity.template:
            raise CompileError(f"'{part.text}' is not a template", name.location)
        entity = entity.template
    return templates.instantiate(entity, templates.evaluate_arguments(part.arguments, scope), scope, name.location)


def find(name: s.Name, scope: Scope, tags: bool = False) -> object:
    """What a name stands for, not forced and without its last template arguments, or None."""
    if not name.qualified:
        return unqualified(scope, name.text, tags)
    return _step(qualifier(name, scope, for_lookup=True), name.text, scope, tags)


def resolve(name: s.Name, scope: Scope, tags: bool = False) -> object:
    owner = qualifier(name, scope, for_lookup=True) if name.qualified else None
    found = unqualified(scope, name.text, tags) if owner is None else _step(owner, name.text, scope, tags)
    if found is None:
        error = unknown_names.error(name.text, owner, scope, name.location)
        for argument in name.parts[-1].arguments or () if isinstance(error, Unsupported) else ():
            with contextlib.suppress(Unsupported):  # A mistake among them is one all the same.
                templates.evaluate_arguments([argument], scope)
        raise error
    if isinstance(found, _UNFORCED):
        found = forced(found)
    return found if name.parts[-1].arguments is None else applied(found, name.parts[-1], scope, name)


def by_argument(name: str, types: Iterable[t.Type]) -> list[Candidate]:
    """The functions of this name in the namespaces that the arguments' types come from."""
    found: list[Candidate] = []
    for namespace in dict.fromkeys([each for type in types for each in _associated(type)]):
        entity = declared_in(namespace, name)
        if isinstance(entity, Overloads):
            found += entity.candidates
    return found


def _associated(argument: t.Argument) -> Iterable[Namespace]:
    bare = t.innermost(argument) if isinstance(argument, t.Type) else argument
    if isinstance(bare, (t.Pointer, t.Reference)):
        return _associated(bare.target)
    if isinstance(bare, t.Pack):
        return [each for item in bare.items for each in _associated(item)]
    if not isinstance(bare, (ClassEntity, EnumEntity)):
        return ()
    if isinstance(bare, ClassEntity) and bare.associated and bare.associated[0] == len(bare.direct_bases):
        return bare.associated[1]
    namespace = enclosing_namespace(bare.home).home
    assert isinstance(namespace, Namespace)
    found = {namespace: None}
    if isinstance(bare, ClassEntity):
        bare.associated = len(bare.direct_bases), found  # This ends the circle if a base has it as an argument.
        for related in [*bare.direct_bases, *bare.arguments.values()]:
            found.update(dict.fromkeys(_associated(related)))
    return found


class Oracle:
    """Answers the feeder's questions about the names of one scope."""

    def __init__(self, scope: Scope, declaring: str = "") -> None:
        """`declaring` is a shipped name being loaded. Looking for it further out could load what refers back to it."""
        self._scope = scope
        self._declaring = declaring

    def is_member_template(self, name: str, variable: str) -> bool:
        if name not in self._scope.unit.member_templates:
            return False
        found = unqualified(self._scope, variable) if variable.isidentifier() else None
        cls = t.referred(found.type).bare if isinstance(found, (Variable, t.Field)) else None
        return not (isinstance(cls, ClassEntity) and cls.is_complete and isinstance(member(cls, name), t.Field))

    def classify(self, name: s.Name) -> Kind:
        try:
            is_own = name.text == self._declaring and not name.qualified
            entity = member(self._scope.home, name.text, horizon=0) if is_own else find(name, self._scope)
        except (CompileError, Unsupported):
            return Kind.UNKNOWN
        if isinstance(entity, t.Pack):
            return self._kind_of_pack(name.text)
        if isinstance(entity, ClassEntity) and entity.template and entity.simple_name == name.text:
            return Kind.TYPE_TEMPLATE
        if isinstance(entity, (Template, builtins.Trait)):
            return Kind.VALUE_TEMPLATE if entity.kind == "variable" else Kind.TYPE_TEMPLATE
        if isinstance(entity, Overloads):
            generic = any(isinstance(each, FunctionTemplate) for each in entity.candidates)
            return Kind.VALUE_TEMPLATE if generic else Kind.VALUE
        if isinstance(entity, t.Type) or (isinstance(entity, Lazy) and entity.is_type):
            return Kind.TYPE
        return Kind.UNKNOWN if entity is None or isinstance(entity, Stop) else Kind.VALUE

    def _kind_of_pack(self, name: str) -> Kind:
        """An empty pack cannot show what it holds, so this asks the template's parameter."""
        scope: Scope | None = self._scope
        while scope and name not in scope.names:
            scope = scope.parent
        for parameter in scope.parameters if isinstance(scope, TemplateScope) else ():
            if parameter.name == name and parameter.type is None:
                return Kind.TYPE_TEMPLATE if parameter.is_template else Kind.TYPE
        return Kind.VALUE
