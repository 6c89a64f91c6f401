"""Enters declarations into their scopes. Fields are left to classes.py and local variables to variables.py."""

from __future__ import annotations

from collections.abc import Sequence

from ascendc_emu.diagnostics import CompileError, Location, Stop, Unsupported
from ascendc_emu.frontend import parser
from ascendc_emu.frontend import syntax as s
from ascendc_emu.frontend.names import CONVERSION
from ascendc_emu.frontend.skimming import skim
from ascendc_emu.ir import types as t
from ascendc_emu.passes import bindings, classes, constants, expressions, lookup, packs, type_ids, variables
from ascendc_emu.passes.entities import (
    CONSTRUCTOR,
    DESTRUCTOR,
    Alias,
    ClassEntity,
    EnumEntity,
    FunctionEntity,
    FunctionTemplate,
    Lazy,
    Overloads,
    Passage,
    Specialization,
    Template,
    Written,
)
from ascendc_emu.passes.scopes import ClassScope, Namespace, Point, Scope, enclosing_namespace
from ascendc_emu.records import replace

Heads = list[list[s.Parameter]]


def declare_namespace_members(body: s.Braces, namespace: Namespace, is_c: bool = False) -> None:
    unit = namespace.unit

    def recover(error: Stop, position: int) -> None:
        unit.record(error)
        if isinstance(error, Unsupported):  # Using what it declares is then unsupported too, and no mistake.
            for name in skim(body.stream, position).names:
                namespace.names.setdefault(name, error)
                unit.lookups.pop(name, None)

    stream, stop = body.stream, body.start
    for node in parser.parse_each("declaration", body, lookup.Oracle(namespace), recover=recover):
        unit.clock += 1
        unit.current = node.location
        point = Point(namespace, unit.clock, is_c)
        # After a declaration that did not parse, the passages no longer add up, and the unit is never revised.
        start, stop = stop, stream.parsed.get(("declaration", stop), (node, stop))[1]
        if isinstance(node, s.Namespace):
            unit.passages.append(Passage(stream, start, stop - 1 - (node.body.stop - node.body.start)))
        else:
            unit.passages.append(Passage(stream, start, stop, point, _function_name(node)))
        try:
            declare(node, point)
        except (CompileError, Unsupported) as error:
            unit.record(error)
        if isinstance(node, s.Namespace):
            unit.passages.append(Passage(stream, stop - 1, stop))


def _function_name(node: s.Node) -> str:
    node = node.declaration if isinstance(node, s.Template) else node
    if not isinstance(node, s.Declaration) or len(node.declarators) != 1 or "typedef" in node.specifiers:
        return ""
    name, type = node.declarators[0].name, node.declarators[0].type
    defines_type = isinstance(type_ids.leaf(type), (s.ClassSpecifier, s.EnumSpecifier))
    return name.text if name and not name.qualified and isinstance(type, s.FunctionType) and not defines_type else ""


def _forget(scope: Scope, name: str) -> None:
    if isinstance(scope.home, Namespace):
        scope.unit.lookups.pop(name, None)


def enter(scope: Scope, name: str, entity: object, location: Location) -> None:
    table = lookup.table(scope)
    known = table.names.get(name)
    repeats_type = isinstance(known, t.Type) or (isinstance(known, Lazy) and known.is_type)
    if known is not None and known is not entity and not (repeats_type or isinstance(known, Stop) or scope.shipped):
        raise CompileError(f"redefinition of '{name}'", location)
    table.names[name] = entity
    _forget(scope, name)
    if isinstance(table, Namespace):
        table.order.setdefault(name, scope.horizon)


def enter_tag(scope: Scope, name: str, entity: object, location: Location) -> None:
    table = lookup.table(scope)
    if name in table.tags:
        raise CompileError(f"redefinition of '{name}'", location)
    table.tags[name] = entity
    _forget(scope, name)
    if name not in table.names:
        enter(scope, name, entity, location)


def declare(node: s.Node, scope: Scope, heads: Sequence[list[s.Parameter]] = ()) -> None:
    match node:
        case s.Template():
            names = [each.name for each in node.parameters if each.name]
            if len(set(names)) < len(names):
                raise CompileError("two template parameters have the same name", node.location)
            declare(node.declaration, scope, [*heads, node.parameters])
        case s.Declaration():
            _declaration(node, scope, list(heads))
        case s.Namespace():
            _namespace(node, scope)
        case s.Using():
            _using(node, scope)
            if node.following:
                declare(node.following, scope)
        case s.StaticAssertion():
            assertion = Lazy(lambda: _static_assertion(node, scope), node.location, is_type=False)
            if isinstance(scope, Point):
                scope.unit.assertions.append(assertion)
            else:
                assertion.force()


def _namespace(node: s.Namespace, scope: Scope) -> None:
    namespace = scope.home
    if not isinstance(namespace, Namespace):
        raise CompileError("a namespace can only be defined in another", node.location)
    names = [part.text for part in node.name.parts] if node.name else [] if node.inline else [""]
    for name in names:
        inner = lookup.declared_in(namespace, name) if name else namespace.names.get("")
        if not isinstance(inner, Namespace):
            inner = Namespace(scope.unit, namespace, name)
            enter(Point(namespace, scope.horizon), name, inner, node.location)
            if node.inline or not name:
                namespace.inline.append(inner)
        namespace = inner
    declare_namespace_members(node.body, namespace, node.is_c)


def _using(node: s.Using, scope: Scope) -> None:
    target = node.target
    if node.kind == "pack":
        for each in packs.expand(target, scope):
            _introduce(lookup.resolve(target, each), target, scope)
        return
    if node.kind != "declaration":
        namespace = lookup.resolve(target, scope, tags=True)
        if not isinstance(namespace, Namespace):
            raise CompileError(f"'{target}' is not a namespace", target.location)
        if node.kind == "directive":
            lookup.table(scope).nominated += (namespace,)
            if isinstance(scope.home, Namespace):
                if not scope.shipped:
                    scope.home.directives.setdefault(namespace, scope.horizon)
                scope.unit.lookups.clear()
        elif lookup.table(scope).names.get(node.alias) is not namespace:
            enter(scope, node.alias, namespace, node.location)
        return
    if isinstance(scope, ClassScope) and len(target.parts) > 1 and target.parts[-2].text == target.text:
        base = lookup.qualifier(target, scope)
        if not isinstance(base, ClassEntity):
            raise CompileError(f"'{target.text}' is not a base of '{scope.cls}'", target.location)
        scope.cls.inherits_constructors.append(base)
        return
    _introduce(lookup.find(target, scope) or lookup.resolve(target, scope), target, scope)


def _introduce(found: object, target: s.Name, scope: Scope) -> None:
    if isinstance(found, Overloads):
        overloads = _overloads(scope, target.text, target.location)
        overloads.candidates[:0] = [each for each in found.candidates if each not in overloads.candidates]
    else:
        enter(scope, target.text, found, target.location)


def _static_assertion(node: s.StaticAssertion, scope: Scope) -> bool:
    if not 1 <= len(node.arguments) <= 2:
        raise CompileError("static_assert takes a condition and a message", node.location)
    if not constants.truth(expressions.analyse(node.arguments[0], scope), scope, node.location):
        text = getattr(node.arguments[-1], "value", None)
        message = f": {text.decode(errors='replace')}" if isinstance(text, bytes) else ""
        raise CompileError(f"static assertion failed{message}", node.location, code="compile-static-assert")
    return True


def declare_specified_type(node: s.Declaration, scope: Scope) -> None:
    """Declare the class or enumeration that the specifiers define or mention."""
    base = type_ids.leaf(node.type)
    if isinstance(base, (s.ClassSpecifier, s.EnumSpecifier)):
        type_ids.resolve(base, scope)
        names = [each.name.text for each in node.declarators if each.name and each.type is node.type]
        if base.name is None and names and "typedef" in node.specifiers:
            unnamed = scope.defined[base]
            assert isinstance(unnamed, (ClassEntity, EnumEntity))
            unnamed.name, unnamed.simple_name = scope.prefix + names[0], names[0]
            if isinstance(unnamed, ClassEntity):
                unnamed.template_name = unnamed.name
            if not scope.body:
                unnamed.key = classes.key_in(scope, names[0])
    elif isinstance(base, s.NamedType) and base.key and "friend" not in node.specifiers:
        if node.declarators or base.name.qualified or base.key == "enum":
            type_ids.resolve(base, scope)
        elif not _is_shipped_class(base.name.text, scope):
            classes.declare_name(base.name, scope, here=True)


def _is_shipped_class(name: str, scope: Scope) -> bool:
    home = scope.home
    found = lookup.declared_in(home, name, horizon=0) if isinstance(home, Namespace) and not scope.shipped else None
    return isinstance(lookup.forced(found) if isinstance(found, Alias) else found, ClassEntity)


def _declaration(node: s.Declaration, scope: Scope, heads: Heads) -> None:
    if heads and not node.declarators:
        if "friend" not in node.specifiers:
            _class_template(node, scope, heads)
        return
    declare_specified_type(node, scope)
    if not node.declarators and "static" in node.specifiers and isinstance(node.type, s.ClassSpecifier):
        bindings.declare_static_union(node, scope)
    for declarator in node.declarators:
        if declarator.bindings:
            bindings.declare_static(Written(heads, node, declarator, scope), declarator.bindings)
        else:
            declare_one(Written(heads, node, declarator if heads else spelt_out(declarator, node, scope), scope))


def spelt_out(declarator: s.Declarator, node: s.Declaration, scope: Scope) -> s.Declarator:
    """With `typedef int F(char)`, `F f;` becomes `int f(char);`. Any other declarator stays as it is."""
    written, is_pure = declarator.type, declarator.initializer is not None and "virtual" in node.specifiers
    if scope.shipped or (declarator.initializer and not is_pure) or declarator.width or "typedef" in node.specifiers:
        return declarator
    is_plain_name = isinstance(written, s.NamedType) and all(part.arguments is None for part in written.name.parts)
    if not (is_plain_name or isinstance(written, s.Decltype)):
        return declarator
    try:
        type = type_ids.resolve(written, scope).bare
    except (CompileError, Unsupported):
        return declarator  # It is a variable's error, raised again when that is analysed.
    if not isinstance(type, t.FunctionType):
        return declarator
    parameters = [s.Parameter("", s.KnownType(each)) for each in type.parameters]
    function = s.FunctionType(s.KnownType(type.result), parameters, type.variadic)
    result = replace(declarator, type=function, initializer=None, marker="pure" if is_pure else declarator.marker)
    for each in (result, function, *parameters):
        each.location = declarator.location
    return result


def declare_one(written: Written) -> None:
    """Declare an alias, a function, or a variable of static storage."""
    declarator, scope = written.declarator, written.scope
    name = declarator.name
    if name is None:
        raise CompileError("this declaration needs a name", declarator.location)
    if "typedef" in written.declaration.specifiers:
        _alias(written, name)
    elif "friend" in written.declaration.specifiers:
        _friend(written, name)
    elif name.qualified:
        _qualified(written, name)
    elif isinstance(declarator.type, s.FunctionType):
        _function(written, name)
    elif written.heads and name.parts[-1].arguments is not None:
        _specialize(name, written.heads[-1], written, scope)
    elif written.heads:
        enter(
            scope,
            name.text,
            Template("variable", name.text, written.heads[-1], scope, written, name.location),
            name.location,
        )
    else:
        variables.declare_static(written, name)


def _alias(written: Written, name: s.Name) -> None:
    target, scope = written.declarator.type, written.scope
    entity: object
    if written.heads:
        entity = Template("alias", name.text, written.heads[-1], scope, target, name.location)
    else:
        entity = Alias(lambda: type_ids.resolve(target, scope), written)
        base = type_ids.leaf(target)
        names_itself = isinstance(base, s.NamedType) and base.name.parts[0].text == name.text
        if scope.body or names_itself:
            type = entity.force()
            entity = entity if written.attributes and not names_itself else type
    enter(scope, name.text, entity, name.location)


def _overloads(scope: Scope, name: str, location: Location) -> Overloads:
    found = lookup.table(scope).names.get(name)
    if not isinstance(found, Overloads):
        found = Overloads([])
        enter(scope, name, found, location)
    _forget(scope, name)
    return found


def _check_function(written: Written, name: str) -> None:
    specifiers, type, location = written.declaration.specifiers, written.declarator.type, written.declarator.location
    assert isinstance(type, s.FunctionType)
    if "static" in specifiers and (name in (CONSTRUCTOR, DESTRUCTOR, CONVERSION) or "virtual" in specifiers):
        raise CompileError("this member function cannot be static", location)
    if name == DESTRUCTOR and type.parameters:
        raise CompileError("a destructor takes no parameters", location)
    if type.variadic and written.is_kernel:
        raise CompileError("a kernel cannot take '...'", location)


def _function(written: Written, name: s.Name) -> None:
    scope = written.scope
    text = CONSTRUCTOR if isinstance(scope, ClassScope) and name.text == scope.cls.simple_name else name.text
    _check_function(written, text)
    if isinstance(guided := lookup.table(scope).names.get(text), Template):
        guided.guides.append(FunctionTemplate(text, replace(written, heads=written.heads or [[]])))
        return
    overloads = _overloads(scope, text, name.location)
    if written.heads and not written.heads[-1]:
        overloads.specializations.setdefault(None, []).append(written)
        return
    function = FunctionTemplate(text, written) if written.heads else FunctionEntity(text, written, scope)
    overloads.candidates.append(function)
    if isinstance(scope, Point) and not scope.shipped:
        scope.unit.add_function(function)


class _FriendScope(Scope):
    """A friend function belongs to the namespace, yet sees the names of its class."""

    @property
    def home(self) -> Scope:
        return enclosing_namespace(self).home


def _friend(written: Written, name: s.Name) -> None:
    is_sample = isinstance(written.scope, ClassScope) and written.scope.cls.is_sample
    if written.declarator.body is not None and not is_sample:
        _function(replace(written, scope=_FriendScope(written.scope)), name)


def _qualified(written: Written, name: s.Name) -> None:
    """Keep the definition of a member with its class or class template, until the member is needed."""
    scope = written.scope
    for count, part in enumerate(name.parts[:-1]):
        if part.arguments is not None:
            template = lookup.find(s.Name(name.parts[: count + 1], name.rooted), scope, tags=True)
            if not isinstance(template, Template):
                raise CompileError(f"'{part.text}' is not a class template", name.location)
            template.out_of_line.setdefault(name.text, []).append(written)
            return
    owner = lookup.qualifier(name, scope)
    if isinstance(owner, Namespace):
        simple = s.Name(name.parts[-1:])
        simple.location = name.location
        declarator = replace(written.declarator, name=simple)
        declarator.location = name.location
        declare_one(Written(written.heads, written.declaration, declarator, Point(owner, scope.horizon)))
    elif isinstance(owner, ClassEntity):
        owner.out_of_line.setdefault(name.text, []).append(written)
        if not isinstance(written.declarator.type, s.FunctionType):
            scope.unit.add_variable(
                name.text,
                written.declaration.specifiers,
                Lazy(lambda: lookup.resolve(name, scope), name.location, False),
            )
    else:
        raise CompileError(f"'{name}' does not name a member", name.location)


def _specialize(name: s.Name, parameters: list[s.Parameter], definition: s.Node | Written, scope: Scope) -> None:
    template = lookup.find(name, scope)
    if not isinstance(template, Template):
        raise CompileError(f"'{name}' is not a template", name.location)
    if name.qualified and isinstance(scope, Point) and isinstance(template.scope, Point):
        scope = Point(template.scope.namespace, scope.horizon)
    template.specializations.append(Specialization(parameters, name.parts[-1].arguments or [], definition, scope))


def _class_template(node: s.Declaration, scope: Scope, heads: Heads) -> None:
    specifier = node.type if isinstance(node.type, s.ClassSpecifier) else None
    name = getattr(node.type, "name", None)
    if not isinstance(name, s.Name):
        raise CompileError("a template must declare a class, a function, a variable or an alias", node.location)
    if specifier and any(part.arguments is not None for part in name.parts[:-1]):
        _qualified(Written(heads, node, s.Declarator(name, specifier), scope), name)
        return
    if name.parts[-1].arguments is not None:
        if specifier:
            _specialize(name, heads[-1], specifier, scope)
        return
    known = lookup.find(name, scope) if name.qualified else lookup.table(scope).names.get(name.text)
    if not isinstance(known, Template):
        enter(scope, name.text, Template("class", name.text, heads[-1], scope, specifier, name.location), name.location)
    elif specifier and known.definition:
        raise CompileError(f"redefinition of '{name}'", name.location)
    elif len(known.parameters) != len(heads[-1]) or known.kind != "class":
        raise CompileError(f"'{name}' was declared before with other template parameters", name.location)
    elif specifier:
        known.definition, known.location = specifier, name.location
        if isinstance(scope, Point) and isinstance(known.scope, Point):
            known.scope = Point(known.scope.namespace, scope.horizon)
        known.parameters = with_defaults(heads[-1], known.parameters)
    else:
        known.parameters = with_defaults(known.parameters, heads[-1])


def with_defaults(parameters: list[s.Parameter], others: list[s.Parameter]) -> list[s.Parameter]:
    names = [each.name for each in others]
    return [
        own if own.default else replace(own, default=other.default, earlier_names=other.earlier_names or names)
        for own, other in zip(parameters, others, strict=True)
    ]
