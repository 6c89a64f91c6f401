"""Analyses an expression: dispatch, names, members and folds."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce

from ascendc_emu.diagnostics import CompileError, Location
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Variable
from ascendc_emu.passes import (
    access,
    allocation,
    bases,
    calls,
    casts,
    classes,
    constants,
    conversions,
    function_values,
    lambdas,
    lookup,
    member_pointers,
    operators,
    packs,
    placed,
    queries,
    special_members,
    type_ids,
    unknown_names,
)
from ascendc_emu.passes.entities import (
    UNTYPED,
    AnonymousMember,
    Binding,
    BracedList,
    Callee,
    ClassEntity,
    Overloads,
    StaticVariable,
)
from ascendc_emu.passes.scopes import ClassScope, Scope

MOST_ARROWS = 256


def analyse(node: s.Node, scope: Scope) -> n.Expression:
    location = node.location
    match node:
        case s.Name():
            return named(lookup.resolve(node, scope), node, scope)
        case s.Literal():
            return _literal(node, scope)
        case s.Binary():
            return _binary(node, scope)
        case s.Call():
            return calls.call(node, scope)
        case s.Member():
            return _member(node, scope)
        case s.Parenthesized():
            return analyse(node.inner, scope)
        case s.Unary("&", s.Name(qualified=True) as name) if path := _fields(lookup.find(name, scope)):
            access.check(path[0].owner, name.text, name.text, None, scope, location)
            return member_pointers.address(path, location)
        case s.Unary():
            return operators.unary(node.operator, analyse(node.operand, scope), node.postfix, scope, location)
        case s.Cast():
            return casts.cast(
                node.kind, type_ids.resolve(node.type, scope), analyse(node.operand, scope), scope, location
            )
        case s.FunctionalCast():
            return casts.functional_cast(node, scope)
        case s.Conditional():
            return _conditional(node, scope)
        case s.InitList():
            items = list(packs.flatten(node.items, scope))
            values = [analyse(item.value if isinstance(item, s.Designated) else item, each) for item, each in items]
            return BracedList(UNTYPED, values, [_designator(item, each) for item, each in items])
        case s.Query():
            return queries.query(node, scope)
        case s.UserLiteral():
            return calls.user_literal(node, scope)
        case s.Lambda():
            return lambdas.closure(node, scope)
        case s.Fold():
            return _fold(node, scope)
        case s.New():
            return allocation.new(node, scope)
        case s.Delete():
            return allocation.delete(node, scope)
        case s.Throw():
            if node.operand is None:
                return n.Throw(t.VOID, None, None)
            value = analyse(node.operand, scope)
            if (
                isinstance(value, n.Use)
                and isinstance(value.variable.type, t.Class)
                and _ends_with_try(value.variable, scope)
            ):
                value = conversions.retype(value, value.type, n.XVALUE)
            value = conversions.convert(value, t.decayed(value.type), scope, location)
            return n.Throw(t.VOID, value, special_members.destructor(value.type, scope, location))
    raise CompileError("expected an expression", location)


def _designator(item: s.Node, scope: Scope) -> str:
    """A field's name, an index in digits, or an empty string."""
    name = item.name if isinstance(item, s.Designated) else ""
    return name if isinstance(name, str) else str(constants.integer(analyse(name, scope), scope, name.location))


def analyse_all(nodes: Iterable[s.Node], scope: Scope) -> list[n.Expression]:
    found = []
    for node in nodes:
        if isinstance(node, s.PackExpansion):
            found += [analyse(node.pattern, each) for each in packs.expand(node.pattern, scope)]
        else:
            found.append(analyse(node, scope))
    return found


def _ends_with_try(variable: Variable, scope: Scope) -> bool:
    """Whether it is a local variable that no handler of this function can see, so that `throw` may move it."""
    body = scope.body
    if body is None or body.function is None or variable in body.function.parameters:
        return False
    return variable in body.variables and variable not in body.outside_try


def _binary(node: s.Binary, scope: Scope) -> n.Expression:
    """A long chain leans left, so it is walked in a loop."""
    chain = [node]
    while isinstance(chain[-1].left, s.Binary):
        chain.append(chain[-1].left)
    value = analyse(chain[-1].left, scope)
    for step in reversed(chain):
        right = analyse(step.right, scope)
        value = operators.binary(step.operator, value, right, _for_braces(step.right, scope), step.location)
    return value


def _for_braces(node: s.Node, scope: Scope) -> Scope:
    if not (scope.in_template and isinstance(node, s.InitList) and any(_depends(each, scope) for each in node.items)):
        return scope
    inner = Scope(scope)
    inner.may_narrow = True
    return inner


def _depends(node: s.Node, scope: Scope) -> bool:
    """Whether its value may depend on the template's arguments: it has a `sizeof` or a data member."""
    match node:
        case s.Binary():
            return _depends(node.left, scope) or _depends(node.right, scope)
        case s.Parenthesized():
            return _depends(node.inner, scope)
        case s.Name():
            return bool(_fields(lookup.find(node, scope)))
    return isinstance(node, s.Query)


def _conditional(node: s.Conditional, scope: Scope) -> n.Expression:
    test, location = analyse(node.test, scope), node.location
    if node.then is not None:
        return operators.conditional(test, analyse(node.then, scope), analyse(node.otherwise, scope), scope, location)
    test = operators.operand(test, scope, location)
    held = n.Use(test.type.bare, Variable("tested", test.type.bare, location))
    result = operators.conditional(
        held, conversions.retype(held, held.type, n.PRVALUE), analyse(node.otherwise, scope), scope, location
    )
    return n.Sequence(result.type, [n.Initialize(t.VOID, held, test)], result)


def unevaluated_scope(scope: Scope) -> Scope:
    inner = Scope(scope)
    inner.unevaluated = True
    return inner


def unevaluated(node: s.Node, scope: Scope) -> n.Expression:
    scope = unevaluated_scope(scope)
    value = analyse(node, scope)
    return function_values.required(value, scope) if isinstance(value, Callee) else value


def discarded(value: n.Expression, scope: Scope, location: Location) -> n.Expression:
    """An expression that is evaluated only for its effects."""
    if isinstance(value, Callee):
        return function_values.required(value, scope)
    if isinstance(value, BracedList):
        raise CompileError("a braced list cannot stand here", location)
    return conversions.materialize(value, scope, location) if isinstance(value.type.bare, t.Class) else value


def _literal(node: s.Literal, scope: Scope) -> n.Expression:
    if isinstance(node.value, bytes):
        return constants.string(node.value, t.FUNDAMENTAL[node.kind])
    if node.value is not None:
        return constants.number(node.value, t.FUNDAMENTAL[node.kind])
    if node.kind == "nullptr":
        return n.Constant(t.NULLPTR, 0)
    if node.kind != "this" or scope.body is None or scope.body.this is None:
        raise CompileError(f"'{node.kind}' cannot be used here", node.location)
    return conversions.address_of(scope.body.this, scope.body.this.type.pointer())


def _fields(entity: object) -> list[t.Field]:
    """Those through which a data member is reached. Anything else has none."""
    return entity.path if isinstance(entity, AnonymousMember) else [entity] if isinstance(entity, t.Field) else []


def named(entity: object, name: s.Name, scope: Scope, object: n.Expression | None = None) -> n.Expression:
    """The expression for what a name found. `object` stands before the dot, if there is one."""
    location, body = name.location, scope.body
    if isinstance(entity, Variable):
        foreign = not entity.key and not entity.constant and (body is None or entity not in body.variables)
        if foreign and entity.deferred:
            constants.settle(n.Use(entity.type, entity), scope)
        elif foreign and not scope.unevaluated:
            raise CompileError(f"the local variable '{name}' is not captured, or is not a constant", location)
        if isinstance(entity, StaticVariable) and isinstance(entity.home, ClassScope):
            access.check(entity.home.cls, name.text, name.text, None, scope, location)
        if body and not scope.unevaluated:
            body.named.add(entity)
        if entity.constant and body and body.function:
            body.function.constants.add(entity)
        if entity.tells_side:
            scope.unit.side_questions += 1
        use = n.Use(t.referred(entity.type), entity)
        return placed.of_thread(use, scope, location) if entity.is_per_thread and not scope.unevaluated else use
    if isinstance(entity, t.Value):
        return constants.as_expression(entity)
    if isinstance(entity, Binding):
        return lambdas.bound(entity, name, scope)
    object = object or (body.this if body else None)
    if isinstance(entity, t.Field) and object and object.type.bare is entity.owner and not name.qualified:
        access.check(entity.owner, name.text, name.text, object.type, scope, location)
        return field_of(conversions.materialize(object, scope, location), entity)
    if object and name.qualified and isinstance(cls := object.type.bare, ClassEntity) and cls.holds_bases:
        object = _part_named(conversions.materialize(object, scope, location), name, scope)
    if isinstance(entity, Overloads):
        return calls.callee(entity, name, object, scope)
    if path := _fields(entity):
        if object is None or conversions.base_distance(object.type, path[0].owner) is None:
            if not scope.unevaluated:
                raise CompileError(f"the member '{name}' is used without an object", location)
            object = n.Self(path[0].owner)
        access.check(path[0].owner, name.text, name.text, object.type, scope, location)
        object = bases.holder(conversions.materialize(object, scope, location), path[0].owner, location)
        return reduce(field_of, path, object)
    what = "an unexpanded pack" if isinstance(entity, t.Pack) else "not a value"
    raise CompileError(f"'{name}' is {what}", location)


def _part_named(object: n.Expression, name: s.Name, scope: Scope) -> n.Expression:
    """The part in which `object.Base::member` looks, which matters if the member is there twice."""
    base = _qualifying_class(object.type.bare, name, scope)
    if not isinstance(base, t.Type) or conversions.base_distance(object.type, base) is None:
        return object
    return conversions.retype(bases.holder(object, base, name.location), base.qualified(object.type.qualifiers))


def _qualifying_class(cls: t.Type, name: s.Name, scope: Scope) -> object:
    base = lookup.member(cls, name.parts[0].text, tags=True) if len(name.parts) == 2 else None
    return lookup.applied(lookup.forced(base), name.parts[0], scope, name) if base else lookup.qualifier(name, scope)


def field_of(object: n.Expression, field: t.Field) -> n.Expression:
    if isinstance(field.type, t.Reference):
        return n.Member(field.type.target, object, field)
    node = n.Member(field.type.qualified(object.type.qualifiers & ~(t.CONST * field.mutable)), object, field)
    node.category = n.LVALUE if object.category == n.LVALUE else n.XVALUE
    return node


def member_owner(node: s.Member, scope: Scope) -> n.Expression:
    object = analyse(node.object, scope)
    if not node.arrow:
        return object
    seen: set[t.Type] = set()
    while isinstance(object.type.bare, t.Class):
        if object.type in seen or len(seen) > MOST_ARROWS:
            raise CompileError(f"operator-> of '{object.type}' never gives a pointer", node.name.location)
        seen.add(object.type)
        pointer = operators.overloaded("->", [object], scope, node.location)
        if pointer is None:
            raise CompileError(f"'{object.type}' is not a pointer", node.name.location, hint="use '.'")
        object = pointer
    return operators.dereference(conversions.value_of(object), node.location)


def _member(node: s.Member, scope: Scope) -> n.Expression:
    object, name = member_owner(node, scope), node.name
    cls = object.type.bare
    if not isinstance(cls, ClassEntity):
        hint = "use '->'" if isinstance(cls, t.Pointer) else ""
        raise CompileError(f"'{conversions.describe(object)}' has no member '{name}'", name.location, hint=hint)
    classes.complete(cls, name.location, partly=True)
    owner = _qualifying_class(cls, name, scope) if name.qualified else cls
    found = lookup.member(owner, name.text)
    if name.text == special_members.ASSIGNMENT and isinstance(owner, ClassEntity):
        found = Overloads(special_members.assignments(owner))
    if found is None:
        raise unknown_names.error(name.text, owner, scope, name.location)
    return named(lookup.applied(lookup.forced(found), name.parts[-1], scope, name), name, scope, object)


def _fold(node: s.Fold, scope: Scope) -> n.Expression:
    from_right = node.left is not None and bool(packs.packs_in(node.left, scope))
    pattern, start = (node.left, node.right) if from_right else (node.right, node.left)
    if pattern is None:
        raise CompileError("there is no pack to expand", node.location)
    values = [analyse(pattern, each) for each in packs.expand(pattern, scope)]
    if start is not None:
        values.insert(len(values) if from_right else 0, analyse(start, scope))
    if not values:
        if node.operator not in ("&&", "||", ","):
            raise CompileError(f"cannot fold an empty pack over '{node.operator}'", node.location)
        return n.Constant(t.BOOL, int(node.operator == "&&"))
    if from_right:
        return reduce(
            lambda right, left: operators.binary(node.operator, left, right, scope, node.location), values[::-1]
        )
    return reduce(lambda left, right: operators.binary(node.operator, left, right, scope, node.location), values)
