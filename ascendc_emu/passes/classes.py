"""Declares classes, and completes one when its members or its size are first needed."""

from __future__ import annotations

import re

from ascendc_emu.diagnostics import CompileError, Location, Note, Stop, Unsupported
from ascendc_emu.frontend import keywords, parser
from ascendc_emu.frontend import syntax as s
from ascendc_emu.frontend.skimming import skim
from ascendc_emu.ir import layout
from ascendc_emu.ir import types as t
from ascendc_emu.passes import (
    access,
    bases,
    constants,
    declarations,
    expressions,
    functions,
    lookup,
    metafunctions,
    templates,
    type_ids,
    virtuals,
)
from ascendc_emu.passes.entities import (
    CONSTRUCTOR,
    AnonymousMember,
    Candidate,
    ClassEntity,
    Lazy,
    Overloads,
    Written,
    is_internal,
)
from ascendc_emu.passes.scopes import ClassScope, Point, Scope, enclosing_namespace

NATIVE_SIZE = 32
"""What `sizeof` gives for a native class."""
_LARGEST_ALIGNMENT = 16
_SPECIAL_OPERATOR = re.compile(r"operator(=$|[\w:])")
"""Assignments and conversions."""


def new_class(name: str, scope: Scope, location: Location) -> ClassEntity:
    cls = ClassEntity(name, scope.home, location)
    cls.scope = ClassScope(scope, cls)
    cls.key = key_in(scope, name)
    if isinstance(scope.home, ClassScope):
        cls.arguments = dict(scope.home.cls.arguments)
    return cls


def key_in(scope: Scope, name: str) -> str:
    """The key of a class or an enumeration that is declared here."""
    home = scope.home
    if isinstance(home, ClassScope):
        return f"{home.cls.key}::{name}"
    if not (scope.body or is_internal(scope) or name.startswith("(")):
        return home.prefix + name
    scope.unit.clock += 1
    return f"{home.prefix}{name} {scope.unit.number}.{scope.unit.clock}"


def declare_name(name: s.Name, scope: Scope, here: bool = False) -> t.Type:
    """Declare a class by `struct X;`, which is `here`, or by a first mention of `struct X`."""
    if not here and not scope.body:
        scope = enclosing_namespace(scope)
    known = lookup.table(scope).tags.get(name.text)
    if not isinstance(known, ClassEntity):
        known = new_class(name.text, scope, name.location)
        declarations.enter_tag(scope, name.text, known, name.location)
    return known


def declare(node: s.ClassSpecifier, scope: Scope) -> t.Type:
    if node.name is None:
        cls: object = new_class(f"({node.key} at {node.location.line}:{node.location.column})", scope, node.location)
        if isinstance(cls, ClassEntity) and isinstance(scope, ClassScope):
            cls.key += str(len(scope.defined))  # One macro may write several at one place.
    else:
        cls = lookup.resolve(node.name, scope) if node.name.qualified else declare_name(node.name, scope, here=True)
    if not isinstance(cls, ClassEntity) or cls.specifier:
        raise CompileError(f"redefinition of '{node.name}'", node.location)
    if isinstance(scope, Point):
        cls.scope.horizon = scope.horizon
        if not isinstance(cls.home, ClassScope):
            cls.scope.parent = scope
        if not scope.shipped:
            scope.unit.classes.append(cls)
            _add_inline_variables(node, cls, scope)
    cls.specifier, cls.location, cls.is_union = node, node.location, node.key == "union"
    scope.defined[node] = cls
    return complete(cls, node.location) if scope.body else cls


def _add_inline_variables(node: s.ClassSpecifier, cls: ClassEntity, scope: Scope) -> None:
    """A `static inline` member is initialised in its turn among the namespace's variables, even if nothing names it."""
    stream, position = node.body.stream, node.body.start
    while scope.unit.side == "host" and position < node.body.stop:
        if {*stream.texts[position : position + 2]} == {"static", "inline"}:
            for name in skim(stream, position).names:
                lazy = Lazy(lambda name=name: lookup.forced(lookup.member(cls, name)) or cls, node.location, False)  # type: ignore[misc]
                scope.unit.add_variable(name, frozenset(), lazy)
        position = stream.skip(position)


def require_complete(type: t.Type, location: Location) -> None:
    bare = t.innermost(type)
    if isinstance(bare, ClassEntity):
        complete(bare, location)
    elif bare is t.VOID or isinstance(bare, t.FunctionType):
        raise CompileError(f"'{type}' is an incomplete type", location)


def _has_definition(cls: ClassEntity) -> bool:
    if cls.specifier or cls.template:
        return bool(cls.specifier) or templates.choose_definition(cls)
    for written, scope, _ in (
        functions.out_of_line(cls.home.cls, cls.simple_name) if isinstance(cls.home, ClassScope) else ()
    ):
        if isinstance(written.declarator.type, s.ClassSpecifier):
            cls.specifier, cls.scope = written.declarator.type, ClassScope(scope, cls)
    return bool(cls.specifier)


def try_complete(cls: ClassEntity) -> ClassEntity:
    """Complete a class if it has a definition, for questions that an incomplete one can also answer."""
    if not cls.started and _has_definition(cls):
        complete(cls, cls.location)
    return cls


def complete(cls: ClassEntity, location: Location, partly: bool = False) -> ClassEntity:
    """With `partly`, a class whose body is still being read will do."""
    if cls.failure:
        raise cls.failure
    if cls.is_complete or (cls.started and partly):
        return cls
    if cls.started or not _has_definition(cls):
        raise CompileError(f"'{cls}' is an incomplete type", location)
    assert cls.specifier is not None
    cls.started = True
    try:
        with cls.scope.unit.instantiating(location):
            _build(cls, cls.specifier)
    except Stop as error:
        cls.failure = error
        if cls.template:
            error.diagnostic.related.append(Note(location, f"in '{cls}', required from here"))
        raise
    cls.is_complete = True
    return cls


def _build(cls: ClassEntity, node: s.ClassSpecifier) -> None:
    scope = cls.scope
    attributes = {attribute.name: attribute for attribute in node.attributes}
    cls.is_union = node.key == "union"
    cls.is_native = "native" in attributes and bool(cls.header)
    scope.names[cls.simple_name] = cls
    if node.bases and not cls.is_sample:
        bases.declare(cls, node)
    if cls.header and not any(base.virtuals for base in cls.direct_bases):
        _declare_shipped_members(cls, node.body)
    else:
        _declare_members(cls, node.body, "private" if node.key == "class" else "public")
    virtuals.collect(cls)
    if cls.is_union and cls.virtuals:
        raise CompileError("a union cannot have virtual functions", node.location)
    packing = 1 if "packed" in attributes else node.body.stream.packing_at(node.body.start)
    plain = not cls.direct_bases and not cls.virtuals and not cls.initializers and CONSTRUCTOR not in scope.names
    layout.lay_out(cls, packing, requested_alignment(node.attributes, scope), plain)
    if cls.template and not cls.fields and not cls.is_sample:
        metafunctions.note(cls.template, node)
    if cls.is_native:
        cls.size, cls.alignment = NATIVE_SIZE, 8


def _declare_members(cls: ClassEntity, body: s.Braces, section: str = "public") -> None:
    for member in parser.parse_each("declaration", body, lookup.Oracle(cls.scope), cls.simple_name):
        access.note(cls, member, section)
        if isinstance(member, s.Access):
            section = member.word
            continue
        try:
            if isinstance(member, s.Declaration):
                _member(cls, member)
            else:
                declarations.declare(member, cls.scope)
        except (CompileError, Unsupported):
            if not cls.is_sample:
                raise


def _declare_shipped_members(cls: ClassEntity, body: s.Braces) -> None:
    """A program uses few of them, so an ordinary member function waits until its name is looked up."""
    stream, position = body.stream, body.start
    while position < body.stop:
        if keywords.TERMINALS.get(stream.texts[position]) == "ACCESS":
            position += 2
            continue
        names, stop, is_function = skim(stream, position)
        member = s.Braces(stream, position, min(stop, body.stop))
        ordinary = is_function and names and names[0] != cls.simple_name and not _SPECIAL_OPERATOR.match(names[0])
        if ordinary and {"virtual", "friend"}.isdisjoint(stream.texts[position:stop]):
            cls.unparsed.setdefault(names[0], []).append(member)
        else:
            _declare_members(cls, member)
        position = stop


def declare_unparsed(cls: ClassEntity, name: str) -> None:
    for member in cls.unparsed.pop(name):
        _declare_members(cls, member)


def requested_alignment(attributes: list[s.Attribute], scope: Scope) -> int:
    alignment = 1
    for attribute in attributes:
        if attribute.name in ("alignas", "aligned", "align"):
            if attribute.arguments is None:
                alignment = max(alignment, _LARGEST_ALIGNMENT)
            for argument in parser.parse_attribute_arguments(attribute, lookup.Oracle(scope)):
                if isinstance(argument, s.Type):
                    argument = s.Query("alignof", argument)
                number = constants.integer(expressions.analyse(argument, scope), scope, argument.location)
                if number & (number - 1) or not 0 <= number <= 1 << 28:
                    raise CompileError(f"{number} is not a valid alignment", argument.location)
                alignment = max(alignment, number)
    return alignment


def _member(cls: ClassEntity, node: s.Declaration) -> None:
    scope = cls.scope
    declarations.declare_specified_type(node, scope)
    if not node.declarators and isinstance(node.type, s.ClassSpecifier) and node.type.name is None:
        inner = scope.defined[node.type]
        assert isinstance(inner, ClassEntity)
        _anonymous_member(cls, complete(inner, node.location))
    for each in node.declarators:
        declarator = declarations.spelt_out(each, node, scope)
        if isinstance(declarator.type, s.FunctionType) or node.specifiers & {"static", "typedef", "friend"}:
            declarations.declare_one(Written([], node, declarator, scope))
            continue
        type = type_ids.resolve(declarator.type, scope)
        if not isinstance(type, t.Reference):
            require_complete(type, declarator.location)
        field = t.Field(declarator.name.text if declarator.name else "", type, cls)
        if declarator.width:
            field.width = constants.integer(expressions.analyse(declarator.width, scope), scope, declarator.location)
            if t.integer_of(type) is None or field.width < bool(field.name):
                raise CompileError(f"a bit-field of '{type}' cannot be {field.width} bits wide", declarator.location)
            if field.width > 8 * layout.size_of(type):
                raise Unsupported("a bit-field that is wider than its type is not modelled", declarator.location)
        defines_type = isinstance(type_ids.leaf(node.type), (s.ClassSpecifier, s.EnumSpecifier))
        attributes = Written([], node, each, scope).attributes if node.attributes else []
        field.packed = not defines_type and any(attribute.name == "packed" for attribute in attributes)
        field.mutable = "mutable" in node.specifiers
        field.alignment = requested_alignment(attributes, scope)
        if not cls.header:
            field.alignment = max(field.alignment, type_ids.alias_alignment(declarator.type, scope))
        cls.fields.append(field)
        if field.name:
            declarations.enter(scope, field.name, field, declarator.location)
        if declarator.initializer:
            cls.initializers[field] = declarator.initializer


def _anonymous_member(cls: ClassEntity, inner: ClassEntity) -> None:
    types = {(field.type, field.width) for field in inner.fields}
    if cls.header and inner.is_union and len(types) == 1 and t.is_scalar(inner.fields[0].type):
        # The API gives a parameter two names this way. One plain field is much cheaper than a union's bytes.
        field = t.Field(inner.fields[0].name, inner.fields[0].type, cls, inner.fields[0].width)
        cls.scope.names.update(dict.fromkeys(data_members(inner), field))
        for initializer in inner.initializers.values():
            cls.initializers[field] = initializer
    else:
        field = t.Field(f"anonymous{len(cls.fields)}", inner, cls)
        cls.scope.names.update({name: AnonymousMember([field, *path]) for name, path in data_members(inner).items()})
    cls.fields.append(field)


def data_members(cls: ClassEntity) -> dict[str, list[t.Field]]:
    """The fields through which each data member is reached: several for one of an anonymous union."""
    members = cls.scope.names.items()
    return {
        name: entity.path if isinstance(entity, AnonymousMember) else [entity]
        for name, entity in members
        if isinstance(entity, (t.Field, AnonymousMember))
    }


def member_functions(cls: ClassEntity) -> list[Candidate]:
    members = complete(cls, cls.location, partly=True).scope.names.values()
    found = [each for entity in members if isinstance(entity, Overloads) for each in entity.candidates]
    return [each for each in found if each.written.scope is cls.scope]


def is_aggregate(cls: ClassEntity) -> bool:
    constructors = cls.scope.names.get(CONSTRUCTOR)
    declared = constructors.candidates if isinstance(constructors, Overloads) else []
    provided = any(not each.written.declarator.marker for each in declared)
    dynamic = cls.virtuals or cls.virtual_bases
    hidden = cls.hidden_bases or any(field.name in cls.restricted for field in cls.fields)
    return not (provided or dynamic or hidden or cls.is_native or cls.inherits_constructors or cls.captures)


def mentions_device(cls: ClassEntity) -> bool:
    """Whether a class has device functions, which can be told without completing it."""
    body = cls.specifier.body if cls.specifier else None
    return body is not None and "__aicore__" in body.stream.texts[body.start : body.stop]
