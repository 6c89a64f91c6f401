"""What the vendor's compiler refuses in device code, though it is valid C++ ("CPP标准支持/语法限制")."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ascendc_emu.diagnostics import CompileError, Location
from ascendc_emu.ir import layout
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Variable
from ascendc_emu.passes import constants, conversions, lookup
from ascendc_emu.passes.entities import ClassEntity, FunctionEntity
from ascendc_emu.passes.scopes import Scope

CODE = "compile-device-code"
_RULED = frozenset({n.Call, n.Convert, n.Binary})


def _applies(scope: Scope) -> bool:
    function = scope.body.function if scope.body else None
    return scope.unit.side != "host" and function is not None and function.on_device and not function.header


def _is_unit_test(scope: Scope) -> bool:
    """Its tiling macros are the test's own, and are written for the host's compiler."""
    return lookup.member(scope.unit.root, "__is_unit_test") is not None


def _expressions(statement: n.Node) -> Iterator[n.Node]:
    """Those of the statement itself. The statements of a nested block were checked when it was analysed."""
    for child in n.children(statement):
        if isinstance(child, n.Expression):
            yield child
        elif not isinstance(child, n.Block):
            yield from _expressions(child)


def check(statements: Sequence[n.Statement], scope: Scope, location: Location) -> None:
    if not _applies(scope):
        return
    own = [
        each.statements[-1] if isinstance(each, n.Block) and not each.location.file and each.statements else each
        for each in statements
    ]
    nodes = [node for statement in own for each in _expressions(statement) for node in n.walk(each)]
    promoted = None
    for node in [each for each in nodes if type(each) in _RULED]:
        if (
            isinstance(node, n.Call)
            and isinstance(node.function, FunctionEntity)
            and _is_host_only(node.function, scope)
        ):
            if not constants.is_constant(node) and not _is_unit_test(scope):
                hint = "" if node.function.header else "declare it __aicore__"
                raise CompileError(
                    f"device code cannot call the host function '{node.function}'", location, code=CODE, hint=hint
                )
        elif isinstance(node, n.Convert) and not scope.unit.target.scalar_conversions:
            involves_float = isinstance(node.type.bare, t.Floating) or isinstance(node.operand.type.bare, t.Floating)
            if involves_float:
                promoted = {one for each in nodes for one in _promotions(each)} if promoted is None else promoted
                if node not in promoted:
                    _check_conversion(node, location)
        elif isinstance(node, n.Binary) and not scope.unit.target.scalar_half_arithmetic:
            _check_arithmetic(node, location)


def _check_arithmetic(node: n.Binary, location: Location) -> None:
    if isinstance(node.type, t.Floating) and node.type.size == 2 and not constants.is_constant(node):
        message = f"the scalar unit of this chip has no '{node.operator}' for '{node.type}'"
        raise CompileError(message, location, code=CODE, hint="compute in float, and convert the result")


def check_cast(source: t.Type, target: t.Type, scope: Scope, location: Location) -> None:
    """Without SIMT's generic addresses, a plain pointer can point only to the stack."""
    if not (isinstance(source, t.Pointer) and isinstance(target, t.Pointer)) or scope.unit.target.simt:
        return
    if source.target.space == "gm" and not target.target.space and target.target.bare is not t.VOID and _applies(scope):
        hint = f"cast it to '{target.target.qualified(t.QUALIFIERS['__gm__']).pointer()}'"
        if not scope.unevaluated and not _is_unit_test(scope):
            raise CompileError(f"device code cannot cast '{source}' to '{target}'", location, code=CODE, hint=hint)


def _frame(statement: n.Node) -> list[Variable]:
    """The most arrays and objects that are alive at once. A constant one need not be on the stack."""
    children = [each for each in n.children(statement) if not isinstance(each, n.Expression)]
    declared = (each.variable for each in children if isinstance(each, n.Declare))
    own = [each for each in declared if isinstance(each.type, (t.Array, t.Class)) and not each.key]
    return own + max(map(_frame, children), key=_bytes, default=[])


def _bytes(variables: list[Variable]) -> int:
    return sum(layout.size_of(each.type) for each in variables)


def _deepest_stack(function: FunctionEntity, known: dict[FunctionEntity, list[Variable]]) -> list[Variable]:
    if function not in known:
        known[function] = []  # For a recursive call.
        if not function.header and "simt_vf" not in function.attributes:
            below = max((_deepest_stack(each, known) for each in function.callees), key=_bytes, default=[])
            known[function] = (_frame(function.body) if function.body else []) + below
    return known[function]


def check_stack(kernel: FunctionEntity) -> None:
    unit = kernel.scope.unit
    variables = _deepest_stack(kernel, {}) if unit.side != "host" else []
    if _bytes(variables) > unit.target.kernel_stack:
        largest = max(variables, key=lambda each: layout.size_of(each.type))
        raise CompileError(
            f"'{kernel}' needs {_bytes(variables)} bytes of stack, and a kernel has {unit.target.kernel_stack}; "
            f"'{largest}' takes {layout.size_of(largest.type)}",
            largest.location,
            code=CODE,
            hint="keep large arrays in a TBuf",
        )


def _promotions(node: n.Node) -> list[n.Expression]:
    """The conversions that an operator or `...` makes. They compile, as the vendor's own examples show."""
    if isinstance(node, n.Call) and isinstance(node.function, FunctionEntity):
        return node.arguments[len(node.function.type.parameters) :]
    if isinstance(node, n.Assign) and any(isinstance(each, n.Previous) for each in n.walk(node.value)):
        return [node.value]
    operands = [node.left, node.right] if isinstance(node, n.Binary) else []
    return [each for each in operands if isinstance(each, n.Convert) and not each.explicit]


def _is_host_only(function: FunctionEntity, scope: Scope) -> bool:
    if function.on_device or function.special or function.written.declarator.marker:
        return False
    caller = scope.body.function if scope.body else None
    if caller and isinstance(caller.owner, ClassEntity) and caller.owner.captures and not function.header:
        return False  # Released kernels call unmarked functions from lambdas.
    if function.header == "libc/math.h":  # Unless the device has a built-in function of the same name.
        declared = scope.unit.headers.names[""].get(function.name, ())
        return all(header.startswith("libc/") or header not in scope.unit.included for header, _ in declared)
    return "constexpr" not in function.specifiers and (not function.header or function.header.startswith("std/"))


def _check_conversion(node: n.Convert, location: Location) -> None:
    types = node.operand.type.bare, node.type.bare
    if types[0] is types[1] or t.VOID in types or constants.is_constant(node):
        return
    if t.DOUBLE in types:
        hint = "use float, and write constants as 0.5f"
        raise CompileError(f"device code cannot convert '{types[0]}' to '{types[1]}'", location, code=CODE, hint=hint)
    unsigned = any(isinstance(each, t.Integer) and not each.signed and each.bits >= t.INT.bits for each in types)
    if unsigned and any(isinstance(each, t.Floating) for each in types):
        message = f"device code cannot convert between a float and an unsigned integer: '{types[0]}' to '{types[1]}'"
        raise CompileError(message, location, code=CODE, hint="convert through int32_t or int64_t")


def check_braces(item: n.Expression, target: t.Type, scope: Scope, location: Location) -> None:
    """Narrowing inside braces is an error there. Host code may be built by g++, which only warns."""
    value, target = conversions.value_of(item), t.referred(target).bare
    source = t.integer_of(value.type)
    if scope.unevaluated or scope.may_narrow:
        return
    if not isinstance(target, t.Integer) or target is t.BOOL or not _applies(scope):
        return
    if source is None:
        narrows = isinstance(value.type.bare, t.Floating)
    elif (target.lowest <= source.lowest and source.highest <= target.highest) or isinstance(value.type.bare, t.Enum):
        narrows = False
    elif constants.is_constant(value):
        narrows = not target.lowest <= constants.evaluate(value, scope, location).value <= target.highest
    else:
        narrows = not (isinstance(value, n.Member) and value.field.width)
    if narrows:
        message = f"'{value.type.bare}' cannot be narrowed to '{target}' inside braces"
        raise CompileError(message, location, code="compile-narrowing", hint=f"write static_cast<{target}>(...)")
