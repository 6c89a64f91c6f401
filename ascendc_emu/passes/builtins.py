"""Names that the compiler itself provides: the side being compiled, and the traits that C++ cannot spell.

A trait is used like a variable template or an alias template: `__is_class<T>`, `__underlying_type<E>`. The parser gives
`__is_class(T)` the same form.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ascendc_emu.diagnostics import CompileError, LimitExceeded, Location, Unsupported
from ascendc_emu.frontend import keywords
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.passes import (
    bases,
    casts,
    classes,
    constants,
    conversions,
    expressions,
    initialization,
    queries,
    special_members,
    templates,
    virtuals,
)
from ascendc_emu.passes.entities import DESTRUCTOR, Binding, ClassEntity, EnumEntity, Given, Template
from ascendc_emu.passes.scopes import Scope

MOST_PACK_LENGTH = 1 << 15
DISPATCH = "__ascemu_dispatch"
"""It is 0, as an unknown name is in `#if`. An `if` whose test names it and is constant compiles only the branch taken.

That suits a choice which the vendor's build makes by compiling the file once for each answer, such as the tiling key.
"""


class Trait(NamedTuple):
    kind: str
    compute: Callable[..., object]

    def apply(self, arguments: Sequence[Given], scope: Scope, location: Location) -> object:
        given = [constants.as_expression(each) if isinstance(each, t.Value) else each for each in arguments]
        result = self.compute(scope, location, *given)
        return t.Value(int(result), t.BOOL) if isinstance(result, bool) else result


def _example(type: t.Type) -> n.Expression:
    """What `std::declval<type>()` gives."""
    value = n.Previous(t.referred(type))
    value.category = n.LVALUE if isinstance(type, t.Reference) and not type.rvalue else n.XVALUE
    return value


def _class(type: t.Type, location: Location) -> ClassEntity | None:
    bare = t.innermost(type)
    return classes.complete(bare, location) if isinstance(bare, ClassEntity) else None


def _is_base_of(_: Scope, location: Location, base: t.Type, derived: t.Type) -> bool:
    cls = _class(derived, location)
    return cls is not None and cls.distance_to(base.bare) is not None


def _is_constructible(scope: Scope, location: Location, target: t.Type, *sources: t.Type) -> bool:
    try:
        initialization.direct(target, [_example(source) for source in sources], Scope(scope), location, probing=True)
    except CompileError:
        return False
    return True


def _is_convertible(scope: Scope, location: Location, source: t.Type, target: t.Type) -> bool:
    if t.VOID in (source.bare, target.bare):
        return source.bare is target.bare
    derived, base = (t.referred(each).bare for each in (source, target))
    if isinstance(derived, t.Pointer) and isinstance(base, t.Pointer):
        derived, base = derived.target.bare, base.target.bare
    if conversions.base_distance(derived, base) and not bases.is_public(derived, base):
        return False
    try:
        conversions.convert(_example(source), target, expressions.unevaluated_scope(scope), location)
    except CompileError:
        return False
    return True


def _underlying_type(_: Scope, location: Location, type: t.Type) -> t.Type:
    if not isinstance(type.bare, t.Enum):
        raise CompileError(f"'{type}' is not an enumeration", location)
    return type.bare.underlying


def _index_pack(scope: Scope, location: Location, sequence: Template, type: t.Type, count: n.Expression) -> object:
    length = constants.integer(count, scope, location)
    if length > MOST_PACK_LENGTH:
        raise LimitExceeded(f"an integer sequence has more than {MOST_PACK_LENGTH} numbers", location)
    numbers = [n.Constant(type, number) for number in range(length)]
    return templates.instantiate(sequence, [type, *numbers], scope, location)


def _offset_of(scope: Scope, location: Location, *operands: object) -> t.Value:
    """Of a member reached from a null pointer."""
    if len(operands) != 1 or not isinstance(operands[0], n.Expression):
        raise CompileError("offsetof takes a class and one of its members", location)
    offset = casts.offset_from_null(n.Address(operands[0].type.pointer(), operands[0]), scope, location)
    if offset is None:
        raise CompileError("this is not a constant expression", location, code="compile-not-constant")
    return t.Value(offset, t.SIZE)


def _is_standard_layout(cls: ClassEntity) -> bool:
    holders = [owner for owner, _ in cls.ancestors() if isinstance(owner, ClassEntity) and owner.fields]
    fields = [field for owner in holders for field in owner.fields]
    sections = {owner.restricted.get(field.name) for owner in holders for field in owner.fields}
    types = [t.innermost(field.type) for field in fields]
    plain = all(_is_standard_layout(each) if isinstance(each, ClassEntity) else t.is_scalar(each) for each in types)
    return plain and len(holders) <= 1 and len(sections) <= 1 and not cls.virtuals and not cls.virtual_bases


def _is_nothrow_constructible(scope: Scope, location: Location, target: t.Type, *sources: t.Type) -> bool:
    try:
        made = initialization.direct(target, list(map(_example, sources)), Scope(scope), location, probing=True)
    except CompileError:
        return False
    return not queries.may_throw(made)


def _may_throw_on_move(scope: Scope, location: Location, type: t.Type) -> bool:
    """For a vector that grows, which may as well move what is not known to throw."""
    try:
        return not _is_nothrow_constructible(scope, location, type, type.reference(rvalue=True))
    except Unsupported:
        return False


def _of_type(test: Callable[[t.Type], bool]) -> Trait:
    return Trait("variable", lambda _, __, type: test(type.bare))


def _of_class(test: Callable[[ClassEntity], bool], otherwise: bool) -> Trait:
    return Trait("variable", lambda _, location, type: test(cls) if (cls := _class(type, location)) else otherwise)


_TRAITS = {
    "__builtin_offsetof": Trait("variable", _offset_of),
    "__is_same": Trait("variable", lambda _, __, first, second: first is second),
    "__is_integral": _of_type(lambda type: isinstance(type, t.Integer)),
    "__is_floating": _of_type(lambda type: isinstance(type, t.Floating)),
    "__is_signed": _of_type(lambda type: isinstance(type, t.Floating) or getattr(type, "signed", False)),
    "__is_enum": _of_type(lambda type: isinstance(type, EnumEntity)),
    "__is_member_object_pointer": _of_type(lambda type: isinstance(type, t.MemberPointer)),
    "__is_standard_layout": _of_class(_is_standard_layout, True),
    "__is_final": _of_class(
        lambda cls: bool(cls.specifier and "final" in [each.name for each in cls.specifier.attributes]), False
    ),
    "__has_virtual_destructor": _of_class(
        lambda cls: any(each.name == DESTRUCTOR for each in cls.virtuals.values()), False
    ),
    "__may_throw_on_move": Trait("variable", _may_throw_on_move),
    "__is_nothrow_constructible": Trait("variable", _is_nothrow_constructible),
    "__is_function": _of_type(lambda type: isinstance(type, t.FunctionType)),
    "__is_member_function_pointer": _of_type(lambda type: getattr(getattr(type, "target", None), "member", False)),
    "__is_class": _of_type(lambda type: isinstance(type, t.Class) and not type.is_union),
    "__is_union": _of_type(lambda type: isinstance(type, t.Class) and type.is_union),
    "__is_empty": _of_class(lambda cls: not cls.data_size and not cls.is_native, False),
    "__is_polymorphic": _of_class(lambda cls: bool(cls.virtuals), False),
    "__is_abstract": _of_class(lambda cls: virtuals.pure(cls) is not None, False),
    "__is_aggregate": _of_class(lambda cls: classes.is_aggregate(cls), False),
    "__is_trivially_copyable": _of_class(lambda cls: special_members.is_trivially_copyable(cls), True),
    "__is_trivially_destructible": _of_class(lambda cls: special_members.is_trivial(cls, "destructor"), True),
    "__is_trivially_default": _of_class(lambda cls: special_members.is_trivial(cls, "default"), True),
    "__is_base_of": Trait("variable", _is_base_of),
    "__is_constructible": Trait("variable", _is_constructible),
    "__is_convertible": Trait("variable", _is_convertible),
    "__underlying_type": Trait("alias", _underlying_type),
    "__decay": Trait("alias", lambda _, __, type: t.decayed(type)),
    "__remove_address_space": Trait("alias", lambda _, __, type: type.without(t.ADDRESS_SPACE)),
    "__make_integer_seq": Trait("alias", _index_pack),
}
_SIDES = {"host": 0, "cube": 1, "vector": 2}


def _checked(name: str) -> Trait:
    trait, count = _TRAITS[name], keywords.TRAIT_CALLS[name]

    def compute(scope: Scope, location: Location, *types: object) -> object:
        if len(types) != count or not all(isinstance(each, t.Type) for each in types):
            raise CompileError(f"'{name}' takes {'one type' if count == 1 else 'two types'}", location)
        return trait.compute(scope, location, *types)

    return Trait(trait.kind, compute)


_COUNTER = "__ascemu_counter"
"""With a digit, the counter of the loop that many levels out, as the hardware's loops keep one."""


def _counter(level: int, scope: Scope) -> object:
    if level >= len(scope.counters) or scope.counters[level] is None:
        hint = "write each loop around it, in the same function, as `for (uint16_t i = 0; i < n; ++i)`"
        raise Unsupported("an address register that follows a loop without a plain counter is not modelled", hint=hint)
    return scope.counters[level]


def find(name: str, scope: Scope) -> object:
    if name == "__ascemu_side":
        scope.unit.side_questions += 1
        return t.Value(_SIDES[scope.unit.side] * scope.unit.target.split_cores, t.INT)
    if name.startswith(_COUNTER) and name[-1].isdigit():
        return _counter(int(name[-1]), scope)
    if name == DISPATCH:
        return t.Value(0, t.INT)
    if name in ("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__") and scope.body and scope.body.function:
        function = scope.body.function
        text = function.qualified_name.rpartition("::")[2]
        if name == "__PRETTY_FUNCTION__":
            text = f"{function.type.result} {function}({', '.join(map(str, function.type.parameters))})"
        return Binding(constants.string(text.encode()), None)
    if name == "__ascemu_rest" and scope.body and scope.body.function and scope.body.function.type.variadic:
        return Binding(n.Rest(t.INT), None)
    if name in keywords.TRAIT_CALLS and not scope.shipped:
        return _checked(name)
    return _TRAITS.get(name) if scope.shipped or name == "__builtin_offsetof" else None
