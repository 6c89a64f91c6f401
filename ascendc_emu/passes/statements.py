"""Analyses statements. One that fails is recorded and replaced, so that one run finds every independent error."""

from __future__ import annotations

from collections.abc import Callable

from ascendc_emu.diagnostics import CompileError, Location, Stop, Unsupported
from ascendc_emu.frontend import parser
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Variable
from ascendc_emu.passes import (
    builtins,
    calls,
    constants,
    conversions,
    declarations,
    deduction,
    device_rules,
    expressions,
    functions,
    initialization,
    jumps,
    lookup,
    operators,
    packs,
    type_ids,
    variables,
)
from ascendc_emu.passes.entities import BracedList
from ascendc_emu.passes.scopes import Body, Scope


def _body(scope: Scope) -> Body:
    assert scope.body is not None
    return scope.body


def _refusal(error: Stop, scope: Scope, location: Location) -> n.Statement:
    scope.unit.record(error, _body(scope).function)
    _body(scope).failure = _body(scope).failure or error
    statement = n.Refuse(error.diagnostic)
    statement.location = location
    return statement


def guarded(analyse: Callable[[], list[n.Statement]], scope: Scope, location: Location) -> list[n.Statement]:
    try:
        return analyse()
    except (CompileError, Unsupported) as error:
        return [_refusal(error, scope, location)]


def block(braces: s.Braces, scope: Scope) -> n.Block:
    """Analyse the statements in `scope` itself."""
    result = n.Block([])
    result.location = braces.location

    def recover(error: Stop, _: int) -> None:
        result.statements.append(_refusal(error, scope, error.diagnostic.location))
        scope.syntax_error = error

    for node in parser.parse_each("block_item", braces, lookup.Oracle(scope), recover=recover):
        result.statements += _checked(node, scope)
        if isinstance(node, (s.Case, s.Label)):
            try:
                jumps.check_entry(result.statements)
            except CompileError as error:
                result.statements.append(_refusal(error, scope, node.location))
    return result


def _checked(node: s.Node, scope: Scope, values: list[n.Expression] | None = None) -> list[n.Statement]:
    scope.unit.current = node.location
    try:
        found = (
            variables.declare_local(node, scope, values) if isinstance(node, s.Declaration) else _statement(node, scope)
        )
    except (CompileError, Unsupported) as error:
        # A name whose declaration failed raises that same error at each use, so that it is reported once.
        for declarator in node.declarators if isinstance(node, s.Declaration) else ():
            for name in declarator.bindings or filter(None, [declarator.name]):
                scope.names[name.text] = error
        if isinstance(node, s.Case):
            scope.syntax_error = error
        follows = scope.syntax_error if error.diagnostic.code == "compile-unknown-name" else None
        return [_refusal(follows or error, scope, node.location)]
    try:
        device_rules.check(found, scope, node.location)
    except CompileError as error:
        scope.unit.record(error, _body(scope).function)
    for statement in found:
        statement.location = node.location
    return found


def _nested(node: s.Node, scope: Scope) -> n.Block:
    if isinstance(node, s.Braces):
        return block(node, Scope(scope))
    if isinstance(node, s.Labelled):
        return n.Block([*_checked(node.label, scope), *_nested(node.body, scope).statements])
    return n.Block(_checked(node, scope if isinstance(node, s.If) else Scope(scope)))


def _statement(node: s.Node, scope: Scope) -> list[n.Statement]:
    body, location = _body(scope), node.location
    match node:
        case s.Braces():
            return [_nested(node, scope)]
        case s.If():
            # A scope for each link of an else-if chain would make lookup slower the further it goes.
            return _if(node, Scope(scope) if node.setup or isinstance(node.test, s.Declaration) else scope)
        case s.Loop():
            return _loop(node, Scope(scope))
        case s.RangeFor():
            return _range_for(node, Scope(scope))
        case s.Return():
            return [_return(node, scope)]
        case s.Switch():
            return _switch(node, Scope(scope))
        case s.Case():
            return [_case(node, scope)]
        case s.Label():
            return [n.Label(node.name)]
        case s.Jump():
            if node.kind != "goto" and not body.loops and not (node.kind == "break" and body.switches):
                raise CompileError(f"'{node.kind}' outside a loop", location)
            body.has_labels |= node.kind == "goto"
            return [n.Jump(node.kind, node.label)]
        case s.Try():
            outer, body.outside_try = body.outside_try, frozenset(body.variables)
            tried, body.outside_try = _nested(node.body, scope), outer
            return [n.Try(tried, [_handler(*each, Scope(scope)) for each in node.handlers])]
        case s.Using() | s.StaticAssertion() | s.Empty():
            declarations.declare(node, scope)
            return []
    return [n.Evaluate(expressions.discarded(expressions.analyse(node, scope), scope, location))]


def _condition(node: s.Node, scope: Scope) -> tuple[list[n.Statement], n.Expression]:
    if not isinstance(node, s.Declaration):
        return [], expressions.analyse(node, scope)
    name = node.declarators[0].name
    if name is None:
        raise CompileError("the declaration in a condition needs a name", node.location)
    return _checked(node, scope), expressions.analyse(name, scope)


def _scoped(setup: list[n.Statement], statement: n.Statement, location: Location) -> list[n.Statement]:
    statement.location = location
    return [n.Block([*setup, statement])] if setup else [statement]


def _is_dispatch(test: s.Node, scope: Scope) -> bool:
    """The mark stands in the test or, for every test of a function, among its attributes."""
    function = _body(scope).function
    return builtins.DISPATCH in packs.mentioned(test) or (function is not None and "dispatches" in function.attributes)


def _if(node: s.If, scope: Scope) -> list[n.Statement]:
    setup = _checked(node.setup, scope) if node.setup else []
    questions = scope.unit.side_questions
    declared, test = _condition(node.test, scope)
    test = conversions.to_bool(test, scope, node.test.location)
    chosen: s.Node | None = node.then
    discarded = None
    selects = node.constexpr or (isinstance(test, n.Constant) and _is_dispatch(node.test, scope))
    if selects:
        holds = constants.truth(test, scope, node.test.location)
        chosen, discarded = (node.then, node.otherwise) if holds else (node.otherwise, node.then)
    if scope.unit.side_questions == questions + 1 and _compares_names(node.test) and _only_leaves(discarded):
        scope.unit.side_questions = questions
    statement: n.Statement = _nested(chosen, scope) if chosen else n.Block([])
    if not selects:
        statement = n.If(test, statement, _nested(node.otherwise, scope) if node.otherwise else None)
    return _scoped(setup + declared, statement, node.location)


def _compares_names(test: s.Node) -> bool:
    operands = (test.left, test.right) if isinstance(test, s.Binary) else (test,)
    return all(isinstance(each, s.Name) and all(part.arguments is None for part in each.parts) for each in operands)


def _only_leaves(branch: s.Node | None) -> bool:
    if isinstance(branch, s.Braces):
        return branch.stream.texts[branch.start : branch.stop] in ([], ["return", ";"])
    return branch is None or (isinstance(branch, s.Return) and branch.value is None)


def _loop_body(node: s.Node, scope: Scope) -> n.Block:
    _body(scope).loops += 1
    try:
        return _nested(node, scope)
    finally:
        _body(scope).loops -= 1


def _loop(node: s.Loop, scope: Scope) -> list[n.Statement]:
    setup = _checked(node.setup, scope) if node.setup else []
    declared, test = _condition(node.test, scope) if node.test else ([], None)
    test = test and conversions.to_bool(test, scope, node.location)
    step = expressions.discarded(expressions.analyse(node.step, scope), scope, node.location) if node.step else None
    scope.counters = (_counter(node, setup, scope), *scope.counters)
    body = _loop_body(node.body, scope)
    if declared and test:
        leave = n.If(n.Unary(t.BOOL, "!", test), n.Jump("break", ""), None)
        body, test = n.Block([*declared, leave, body]), None
    return _scoped(setup, n.Loop(test, step, body, node.test_last), node.location)


def _counter(node: s.Loop, setup: list[n.Statement], scope: Scope) -> object:
    match setup, node.step:
        case [n.Declare(value=n.Constant(value=0)) as declared], s.Unary(operator="++"):
            return scope.names.get(declared.variable.name)
    return None


def _range_for(node: s.RangeFor, scope: Scope) -> list[n.Statement]:
    location = node.location
    value = expressions.analyse(node.range, scope)
    if isinstance(value, BracedList):
        type = deduction.deduce_placeholder(s.KeywordType(type_ids.AUTO), value, scope, location)
    else:
        type = variables.forwarding_reference(value)
    items, setup = variables.hidden_variable("range", type, value, scope, location)
    ends = []
    for name in ("begin", "end"):
        end = _range_end(items, name, scope, location)
        end, declared = variables.hidden_variable(name, t.decayed(end.type), end, scope, location)
        ends.append(end)
        setup += declared
    test = conversions.to_bool(operators.binary("!=", ends[0], ends[1], scope, location), scope, location)
    step = expressions.discarded(operators.unary("++", ends[0], False, scope, location), scope, location)
    node.declaration.location = location
    declared = _checked(node.declaration, scope, [operators.unary("*", ends[0], False, scope, location)])
    for statement in setup:
        statement.location = location
    return _scoped(setup, n.Loop(test, step, n.Block([*declared, _loop_body(node.body, scope)]), False), location)


def _range_end(items: n.Expression, name: str, scope: Scope, location: Location) -> n.Expression:
    array = items.type.bare
    if isinstance(array, t.Array):
        if array.count is None:
            raise Unsupported("a range-for over an array whose bound is not a constant is not modelled", location)
        pointer = conversions.value_of(items)
        return n.Binary(pointer.type, "+", pointer, n.Constant(t.LONG, array.count * (name == "end")))
    # A shipped container may offer plain pointers, with which the loop is faster than with its iterators.
    quick = (
        isinstance(array, t.Class) and array.header and calls.call_member(items, f"__range_{name}", [], scope, location)
    )
    if found := quick or calls.call_member(items, name, [], scope, location):
        return found
    return calls.call_function(name, lookup.by_argument(name, [array]), [items], scope, location)


def _case(node: s.Case, scope: Scope) -> n.Label:
    body = _body(scope)
    if not body.switches:
        raise CompileError("a case label outside a switch", node.location)
    body.has_labels = True
    type, ranges = body.switches[-1]
    values = (expressions.analyse(each, scope) for each in (node.value, node.last) if each)
    numbers = [int(constants.number(constants.integer(each, scope, node.location), type).value) for each in values]
    if node.last:
        ranges.append(range(numbers[0], numbers[1] + 1))
    return n.Label(numbers[0] if numbers else None)


def _first_of_its_range(value: n.Expression, ranges: list[range], location: Location) -> n.Expression:
    """A case that is a range has the label of its first value."""
    held = n.Use(value.type, Variable("switched", value.type, location))
    result: n.Expression = held
    for each in ranges:
        first, last = (n.Constant(value.type, number) for number in (each.start, each.stop - 1))
        inside = n.Binary(t.BOOL, "&&", n.Binary(t.BOOL, ">=", held, first), n.Binary(t.BOOL, "<=", held, last))
        result = n.Conditional(value.type, inside, first, result)
    return n.Sequence(value.type, [n.Initialize(t.VOID, held, value)], result)


def _switch(node: s.Switch, scope: Scope) -> list[n.Statement]:
    setup = _checked(node.setup, scope) if node.setup else []
    declared, value = _condition(node.test, scope)
    value = operators.operand(value, scope, node.location)
    if t.integer_of(value.type) is None:
        raise CompileError(f"cannot switch on '{value.type}'", node.location)
    value = conversions.cast_scalar(value, conversions.promoted(value.type))
    ranges: list[range] = []
    _body(scope).switches.append((value.type, ranges))
    inner = Scope(scope)
    try:
        body = block(node.body, inner) if isinstance(node.body, s.Braces) else _nested(node.body, inner)
    finally:
        _body(scope).switches.pop()
    if inner.syntax_error and inner.syntax_error is not scope.syntax_error:
        raise inner.syntax_error  # A label may have been lost with it.
    cases = [each for each in body.statements if isinstance(each, n.Label) and not isinstance(each.name, str)]
    first: dict[object, n.Label] = {}
    for case in cases:
        if first.setdefault(case.name, case) is not case:
            raise CompileError("this case label is repeated", case.location)
    value = _first_of_its_range(value, ranges, node.location) if ranges else value
    return _scoped(setup + declared, n.Switch(value, body), node.location)


def _handler(parameter: s.Parameter | None, braces: s.Braces, scope: Scope) -> n.Handler:
    if parameter is None or parameter.type is None:
        return n.Handler(None, block(braces, scope))
    type, location = type_ids.resolve(parameter.type, scope), parameter.location
    variables.require_concrete(t.referred(type).pointer(), location)
    is_copied = isinstance(type.bare, t.Class)
    caught = named = Variable(parameter.name, type.bare.reference() if is_copied else type, location)
    copying: list[n.Statement] = []
    if is_copied:
        copy, copying = variables.hidden_variable(parameter.name, type, n.Use(type.bare, caught), scope, location)
        named = copy.variable
    scope.names[parameter.name] = named
    _body(scope).variables.add(named)
    body = block(braces, scope)
    body.statements[:0] = copying
    return n.Handler(caught, body)


def _return(node: s.Return, scope: Scope) -> n.Statement:
    body, location = _body(scope), node.location
    assert body.function is not None
    value = expressions.analyse(node.value, scope) if node.value else None
    if body.result is None:
        written = body.function.syntax.inner
        if value is None or node.value is None or value.type is t.VOID:
            body.result = t.VOID
        elif type_ids.placeholder(written) == type_ids.DECLTYPE_AUTO:
            body.result = type_ids.declared_type(node.value, value)
        else:
            body.result = deduction.deduce_placeholder(written, value, scope, location)
        functions.deduced(body.function, body.result)
    local = None
    if body.result.bare is t.VOID:
        if value is not None and value.type.bare is not t.VOID:
            raise CompileError(f"'{body.function}' returns void, not '{conversions.describe(value)}'", location)
    elif value is None:
        raise CompileError(f"'{body.function}' must return a value", location)
    else:
        if isinstance(value, n.Use) and value.variable in body.variables and isinstance(value.variable.type, t.Class):
            local = value.variable if value.type is body.result.bare else None
            if not isinstance(body.result, t.Reference):
                value = conversions.retype(value, value.type, n.XVALUE)
        value = initialization.from_values(body.result, [value], "=", scope, location)
    statement = n.Return(value)
    body.returns.append((statement, local))
    return statement


def finish_function(block: n.Block, body: Body, scope: Scope) -> None:
    """Check the labels, and elide the copy of a local object that every `return` returns."""
    returned = {local for _, local in body.returns}
    if len(returned) == 1 and (local := returned.pop()) and body.function and local not in body.function.parameters:
        declared_first = any(isinstance(each, n.Declare) and each.variable is local for each in block.statements)
        if declared_first:
            local.destructor = None
            for statement, _ in body.returns:
                statement.value = conversions.retype(n.Use(local.type, local), local.type, n.PRVALUE)
    if body.has_labels:
        try:
            jumps.settle(block)
        except CompileError as error:
            # A statement that could not be compiled takes its labels with it.
            lost = next((each for each in n.walk(block) if isinstance(each, n.Refuse)), None)
            block.statements[:] = [lost or _refusal(error, scope, error.diagnostic.location)]
