"""Calls, constructions and kernel launches, and functions used as values."""

from __future__ import annotations

from ascendc_emu.diagnostics import CompileError, Location, Unsupported
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Variable
from ascendc_emu.passes import (
    access,
    bases,
    casts,
    classes,
    constants,
    constraints,
    conversions,
    expressions,
    function_values,
    functions,
    initialization,
    lookup,
    member_pointers,
    narrowing,
    operators,
    overloads,
    special_members,
    templates,
    type_ids,
)
from ascendc_emu.passes.entities import (
    DESTRUCTOR,
    UNTYPED,
    BracedList,
    Callee,
    Candidate,
    ClassEntity,
    FunctionEntity,
    Given,
    Lazy,
    Overloads,
)
from ascendc_emu.passes.scopes import Body, Scope


def call(node: s.Call, scope: Scope) -> n.Expression:
    written, location = node.callee, node.location
    if isinstance(written, s.Member) and written.name.text == DESTRUCTOR:
        return special_members.explicit_destructor_call(expressions.member_owner(written, scope), scope, location)
    callee: n.Expression
    selection = written.inner if isinstance(written, s.Parenthesized) else None
    if isinstance(selection, s.Binary) and selection.operator in (".*", "->*"):
        object, callee, *arguments = expressions.analyse_all([selection.left, selection.right, *node.arguments], scope)
        if member_pointers.function_of(callee.type.bare):
            if selection.operator == "->*":
                object = operators.dereference(operators.operand(object, scope, location), location)
            object = conversions.retype(conversions.materialize(object, scope, location), object.type, n.LVALUE)
            return call_value(callee, [object, *arguments], scope, location)
        callee = operators.binary(selection.operator, object, callee, scope, location)
    elif isinstance(written, s.Name):
        found = lookup.find(written, scope)
        if found is None and written.qualified:
            lookup.resolve(written, scope)  # This error is certain, whatever is wrong with the arguments.
        if isinstance(found, t.Type) or (isinstance(found, Lazy) and found.is_type):
            return casts.functional(
                type_ids.resolve(s.NamedType(written), scope), s.Initializer(node.arguments, "()"), scope, location
            )
        arguments = expressions.analyse_all(node.arguments, scope)
        callee = _named_callee(written, found, arguments, scope)
    else:
        callee = expressions.analyse(written, scope)
        arguments = expressions.analyse_all(node.arguments, scope)
    if node.launch is not None:
        return _launch(callee, node.launch, arguments, scope, location)
    if not isinstance(callee, Callee):
        return call_value(callee, arguments, scope, location)
    best = overloads.resolve(callee.name, callee.candidates, callee.explicit, callee.object, arguments, scope, location)
    caller = scope.body.function if scope.body else None
    if best.function.is_kernel and not (caller and caller.on_device):
        if lookup.member(scope.unit.root, "__kernels_are_functions") is None:
            raise CompileError(f"the kernel '{best.function}' must be launched with <<<...>>>", location)
        kernel = function_values.address(best.function, scope, location)
        return n.Call(t.VOID, kernel, None, _arguments(best, scope, location), t.VOID)
    return finish(best, scope, location, dispatch=not callee.name.qualified)


def _named_callee(name: s.Name, found: object, arguments: list[n.Expression], scope: Scope) -> n.Expression:
    candidates = found.candidates if isinstance(found, Overloads) else []
    if not name.qualified and arguments and (found is None or (candidates and not _is_member(candidates[0]))):
        more = lookup.by_argument(name.text, (argument.type for argument in arguments))
        if more:
            return callee(Overloads(list(dict.fromkeys(candidates + more))), name, None, scope)
    return expressions.named(found, name, scope) if isinstance(found, Overloads) else expressions.analyse(name, scope)


def _is_member(candidate: Candidate) -> bool:
    return hasattr(candidate.written.scope.home, "cls")


def callee(found: Overloads, name: s.Name, object: n.Expression | None, scope: Scope) -> Callee:
    written = name.parts[-1].arguments
    explicit = None if written is None else templates.evaluate_arguments(written, scope)
    node = Callee(UNTYPED, name, found.candidates, explicit, object)
    node.location = name.location
    return node


def call_function(
    name: str, candidates: list[Candidate], arguments: list[n.Expression], scope: Scope, location: Location
) -> n.Expression:
    """Call a function that the language itself asks for."""
    return finish(overloads.resolve(name, candidates, None, None, arguments, scope, location), scope, location)


def user_literal(node: s.UserLiteral, scope: Scope) -> n.Expression:
    """A number goes to its operator as a value or, if no operator takes that, as its digits."""
    found, location = lookup.resolve(node.name, scope), node.location
    if not isinstance(found, Overloads):
        raise CompileError(f"'{node.name}' is not a function", location)
    value = expressions.analyse(node.literal, scope)
    arguments, candidates, explicit = [value], found.candidates, None
    if isinstance(value, n.String) and isinstance(array := value.type.bare, t.Array):
        arguments.append(n.Constant(t.SIZE, (array.count or 1) - 1))
    elif node.digits:
        type = t.FUNDAMENTAL["unsigned long long" if t.integer_of(value.type) else "long double"]
        plain = [each for each in candidates if isinstance(each, FunctionEntity)]
        if cooked := [each for each in plain if functions.signature(each).parameters == (type,)]:
            arguments, candidates = [conversions.cast_scalar(value, type)], [*cooked]
        elif len(plain) == len(candidates):
            arguments = [constants.string(node.digits.encode())]
        else:
            arguments, explicit = [], list[Given](n.Constant(t.CHAR, byte) for byte in node.digits.encode())
    best = overloads.resolve(node.name.text, candidates, explicit, None, arguments, scope, location)
    return finish(best, scope, location)


def call_member(
    object: n.Expression, name: str, arguments: list[n.Expression], scope: Scope, location: Location
) -> n.Expression | None:
    """Call a member function that the language itself asks for, or give None if the class has none of this name."""
    found = lookup.member(object.type, name)
    if not isinstance(found, Overloads):
        return None
    return finish(overloads.resolve(name, found.candidates, None, object, arguments, scope, location), scope, location)


def call_value(callee: n.Expression, arguments: list[n.Expression], scope: Scope, location: Location) -> n.Expression:
    if isinstance(callee.type.bare, t.Class) and (
        result := call_member(callee, "operator()", arguments, scope, location)
    ):
        return result
    pointer = conversions.to_builtin(callee, scope, location)
    type = pointer.type.bare.target.bare if isinstance(pointer.type.bare, t.Pointer) else None
    if not isinstance(type, t.FunctionType):
        raise CompileError(f"'{callee.type}' cannot be called", location)
    count = len(type.parameters)
    if len(arguments) < count or (len(arguments) > count and not type.variadic):
        raise CompileError(f"'{type}' takes {count} arguments, not {len(arguments)}", location)
    values = [
        conversions.convert(each, to, scope, location) for each, to in zip(arguments, type.parameters, strict=False)
    ]
    values = [_owned(value, scope, location) for value in values]
    values += [ellipsis_conversion(each, scope).apply(location) for each in arguments[count:]]
    known = pointer.operand if isinstance(pointer, n.Address) else None
    direct = known.function if isinstance(known, n.FunctionAddress) else None
    function = direct if direct and not direct.owner and not direct.is_kernel else pointer
    return result_of(n.Call(t.referred(type.result), function, None, values, type.result), type.result)


def result_of(node: n.Expression, result: t.Type) -> n.Expression:
    """Give a call the value category that its result type implies."""
    if isinstance(result, t.Reference):
        node.category = n.XVALUE if result.rvalue else n.LVALUE
    elif not isinstance(result.bare, t.Class):
        node.type = result.bare
    return node


def ellipsis_conversion(argument: n.Expression, scope: Scope) -> conversions.Conversion:
    def apply(location: Location) -> n.Expression:
        value = function_values.required(argument, scope) if isinstance(argument, Callee) else argument
        value = conversions.value_of(value)
        if isinstance(value, BracedList) or value.type.bare is t.VOID:
            raise CompileError(f"cannot pass '{conversions.describe(value)}' through '...'", location)
        if not t.is_scalar(value.type):
            return value
        is_float = isinstance(value.type.bare, t.Floating)
        return conversions.cast_scalar(value, t.DOUBLE if is_float else conversions.promoted(value.type))

    return conversions.Conversion(conversions.ELLIPSIS, apply)


def _owned(value: n.Expression, scope: Scope, location: Location) -> n.Expression:
    """The caller destroys an argument that is passed by value."""
    return conversions.materialize(value, scope, location) if isinstance(value.type.bare, t.Class) else value


def _arguments(best: overloads.Viable, scope: Scope, location: Location) -> list[n.Expression]:
    function = best.function
    values = [step.apply(location) for step in best.steps]
    if function.header:
        values = narrowing.arguments(function, best.arguments, values, scope)
    if len(values) < len(function.defaults):
        declared = Scope(function.scope)
        declared.body = Body(scope.body.function if scope.body else None, None)
        if scope.unevaluated:
            declared = expressions.unevaluated_scope(declared)
        for default, type in list(zip(function.defaults, function.type.parameters, strict=True))[len(values) :]:
            assert default is not None
            value = function.constant_defaults.get(len(values)) or conversions.convert(
                expressions.analyse(default, declared), function.passed_as(type), declared, location
            )
            if isinstance(value, n.Constant):
                function.constant_defaults[len(values)] = value
            values.append(value)
    return [_owned(value, scope, location) for value in values]


def finish(best: overloads.Viable, scope: Scope, location: Location, dispatch: bool = True) -> n.Expression:
    """Build the call of a chosen function. `dispatch` is false where a qualified name turns off virtual dispatch."""
    function, object = best.function, best.object if best.function.owner else None
    if function.owner and (object is None or conversions.base_distance(object.type, function.owner) is None):
        raise CompileError(f"'{function}' is called without an object", location)
    home = getattr(function.written.scope.home, "cls", None)
    through = best.object.type if best.object else None
    access.check(home, function.written.declarator, function.name, through, scope, location)
    arguments = _arguments(best, scope, location)
    if object and isinstance(function.owner, ClassEntity):
        object = bases.holder(conversions.materialize(object, scope, location), function.owner, location)
        if function.special and not function.deleted and special_members.is_trivial(function.owner, function.special):
            return n.Assign(function.owner, conversions.retype(object, function.owner), _unbound(arguments[0]))
    functions.use(function, scope, location)
    result = functions.result_type(function)
    if isinstance(result.bare, t.Class) and not scope.unevaluated:
        classes.require_complete(result, location)
    caller = scope.body.function if scope.body else None
    under_construction = isinstance(object, n.Self) and caller and (caller.is_constructor or caller.name == DESTRUCTOR)
    virtual = bool(function.slot) and dispatch and not under_construction
    return result_of(n.Call(t.referred(result), function, object, arguments, result, virtual), result)


def _unbound(argument: n.Expression) -> n.Expression:
    return argument.operand if isinstance(argument, n.Bind) else argument


def construction(best: overloads.Viable, cls: ClassEntity, scope: Scope, location: Location) -> n.Expression:
    function = best.function
    if not scope.shipped:
        constraints.check_class(cls, location)
    if function.owner is cls:
        access.check(cls, function.written.declarator, f"{cls.simple_name}()", None, scope, location)
    arguments = _arguments(best, scope, location)
    for virtual in cls.virtuals.values():
        if isinstance(virtual, FunctionEntity) and virtual.written.declarator.marker != "pure" and not virtual.deleted:
            functions.use(virtual, scope, location)
    if function.special and not function.deleted and special_members.is_trivial(cls, function.special):
        return n.Copy(cls, _unbound(arguments[0])) if arguments else n.Zero(cls)
    functions.use(function, scope, location)
    assert function.owner is not None
    made = n.Call(function.owner, function, None, arguments, function.owner)
    if function.owner is cls:
        return made
    this = n.Use(cls, Variable("inheriting", cls, location))
    steps: list[n.Expression] = []
    shared = bases.virtual_parts(this)
    is_shared = function.owner in cls.virtual_bases
    for part, target in [*shared, *special_members.parts(this)]:
        if isinstance(part, t.Field) and part in cls.initializers:
            value = initialization.default_member(part, this, scope)
        elif part is function.owner:
            value = made
        elif isinstance(part, ClassEntity) and part.distance_to(function.owner) is not None and not is_shared:
            value = special_members.as_base(construction(best, part, scope, location), location)
        elif isinstance(part, ClassEntity) and function.owner in _inherited_from(part):
            raise Unsupported(
                "a constructor of a virtual base that is inherited in two steps is not modelled", location
            )
        else:
            value = initialization.default(target.type, scope, location)
        steps.append(n.Initialize(t.VOID, target, value))
    return initialization.in_steps(this, steps)


def _inherited_from(cls: ClassEntity) -> list[ClassEntity]:
    return [each for base in cls.inherits_constructors for each in (base, *_inherited_from(base))]


def _launch(
    callee: n.Expression, written: list[s.Node], arguments: list[n.Expression], scope: Scope, location: Location
) -> n.Expression:
    if not 1 <= len(written) <= 4:
        raise CompileError("a launch takes the block count and up to three more values", location)
    configuration = [operators.operand(each, scope, location) for each in expressions.analyse_all(written, scope)]
    if not isinstance(configuration[0].type.bare, t.Class) and not t.integer_of(configuration[0].type):
        configuration[0] = conversions.convert(configuration[0], t.UNSIGNED, scope, location)
    if not isinstance(callee, Callee):
        through = call_value(callee, arguments, scope, location)
        if not isinstance(through, n.Call) or not isinstance(through.function, n.Expression):
            raise CompileError(f"'{callee.type}' cannot be launched", location)
        return n.Launch(t.VOID, through.function, configuration, through.arguments)
    kernels = [each for each in callee.candidates if each.written.is_kernel]
    if not kernels:
        raise CompileError(f"'{callee.name}' is not a __global__ function", location)
    best = overloads.resolve(str(callee.name), kernels, callee.explicit, None, arguments, scope, location)
    kernel = function_values.address(best.function, scope, location)
    return n.Launch(t.VOID, kernel, configuration, _arguments(best, scope, location))
