"""C++ types. Each is made once, so `is` compares them. Sizes are those of the 64-bit little-endian ABI."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

if TYPE_CHECKING:
    from ascendc_emu.ir.symbols import Function, Variable

CONST, VOLATILE = 1, 2
_SPACES = ("gm", "ubuf", "cbuf", "ca", "cb", "cc", "fbuf", "biasbuf", "ssbuf")
QUALIFIERS = {"const": CONST, "volatile": VOLATILE} | {f"__{name}__": 4 << at for at, name in enumerate(_SPACES)}
ADDRESS_SPACE = ~(CONST | VOLATILE)
_MOST_SPELLING, _MOST_WORD = 600, 80


def listed(words: list[str]) -> str:
    """Part of a name for people. Long words are cut short, since spelling doubles with each level of nesting."""
    if sum(map(len, words)) > _MOST_SPELLING:
        words = [word if len(word) <= _MOST_WORD else word[:_MOST_WORD] + "..." for word in words]
    return ", ".join(words)


class Type:
    size = 0
    alignment = 1
    qualifiers = 0
    const = False
    space = ""
    """The address space, such as `gm` or `ubuf`, or an empty string."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.bare: Type = self
        """The type without its top-level qualifiers. Only a bare type tells its kind and size."""
        self._derived: dict[object, Type] = {}

    def __str__(self) -> str:
        return self.name

    __repr__ = __str__

    def qualified(self, qualifiers: int) -> Type:
        """This type with more qualifiers."""
        return self.bare.with_only(qualifiers | self.qualifiers) if qualifiers else self

    def without(self, qualifiers: int) -> Type:
        return self.bare.with_only(self.qualifiers & ~qualifiers)

    def with_only(self, qualifiers: int) -> Type:
        if known := self._derived.get(qualifiers):
            return known
        if not qualifiers or isinstance(self, (Reference, FunctionType)):
            return self
        return self._derived.setdefault(qualifiers, Qualified(self, qualifiers))

    def pointer(self) -> Type:
        return self._derived.get("*") or self._derived.setdefault("*", Pointer(self))

    def reference(self, rvalue: bool = False) -> Type:
        if isinstance(self, Reference):
            return self.target.reference(rvalue and self.rvalue)
        key = "&&" if rvalue else "&"
        return self._derived.get(key) or self._derived.setdefault(key, Reference(self, rvalue))

    def array(self, count: int | None) -> Type:
        """The qualifiers of the elements are those of the array."""
        bare, key = self.bare, ("[]", count)
        return (bare._derived.get(key) or bare._derived.setdefault(key, Array(bare, count))).with_only(self.qualifiers)

    def function(self, parameters: tuple[Type, ...], variadic: bool = False, member: bool = False) -> FunctionType:
        key = parameters, variadic, member
        found = self._derived.get(key) or self._derived.setdefault(key, FunctionType(self, *key))
        assert isinstance(found, FunctionType)
        return found


class Qualified(Type):
    def __init__(self, bare: Type, qualifiers: int) -> None:
        words = " ".join(word for word, bit in QUALIFIERS.items() if qualifiers & bit)
        super().__init__(f"{bare} {words}" if isinstance(bare, Pointer) else f"{words} {bare}")
        self.bare = bare
        self.qualifiers = qualifiers
        self.const = bool(qualifiers & CONST)
        self.space = next((name for at, name in enumerate(_SPACES) if qualifiers & (4 << at)), "")


class Integer(Type):
    """`bool` and the character types too."""

    def __init__(self, name: str, size: int, signed: bool, rank: int) -> None:
        super().__init__(name)
        self.size = self.alignment = size
        self.signed = signed
        self.rank = rank
        self.bits = 1 if name == "bool" else 8 * size
        self.lowest = -(1 << self.bits - 1) if signed else 0
        self.highest = self.lowest + (1 << self.bits) - 1


class Floating(Type):
    def __init__(self, name: str, size: int) -> None:
        super().__init__(name)
        self.size = self.alignment = size


class Pointer(Type):
    size = alignment = 8

    def __init__(self, target: Type) -> None:
        super().__init__(f"{target}*")
        self.target = target


class Reference(Type):
    size = alignment = 8

    def __init__(self, target: Type, rvalue: bool) -> None:
        super().__init__(f"{target}&&" if rvalue else f"{target}&")
        self.target = target
        self.rvalue = rvalue


class Array(Type):
    def __init__(self, element: Type, count: int | None) -> None:
        super().__init__(f"{element}[{'' if count is None else count}]")
        self.element = element
        self.count = count


class FunctionType(Type):
    """What a pointer to a `member` function points to takes the object as its first parameter."""

    def __init__(self, result: Type, parameters: tuple[Type, ...], variadic: bool, member: bool) -> None:
        super().__init__(f"{result}({listed([*map(str, parameters), *['...'] * variadic])})")
        self.key = ""
        """Filled in by the passes when they first need it."""
        self.result = result
        self.parameters = parameters
        self.variadic = variadic
        self.member = member


class Enum(Type):
    def __init__(self, name: str, underlying: Integer, scoped: bool) -> None:
        super().__init__(name)
        self.underlying = underlying
        self.scoped = scoped
        self.promotion: Integer | None = None
        """What it is promoted to, if its enumerators and not its declaration decide that."""
        self.enumerators: dict[str, int] = {}


class MemberPointer(Enum):
    """To a data member. Outside the passes it is just a number, as an enumeration is."""

    def __init__(self, target: Type, owner: Class) -> None:
        super().__init__(f"{target} {owner}::*", LONG, scoped=True)
        self.target = target
        self.owner = owner


class Field:
    """A data member. A bit-field has a `width`, and starts `shift` bits into the unit at `offset`."""

    def __init__(self, name: str, type: Type, owner: Class, width: int | None = None) -> None:
        self.name = name
        self.type = type
        self.owner = owner
        self.width = width
        self.offset = 0
        self.shift = 0
        self.alignment = 0
        self.mutable = False
        self.packed = False


class Class(Type):
    """A native class has no fields: a Python class of the library stands for it."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.key = name
        """The same in every translation unit that shares the class."""
        self.template_name = name
        self.header = ""
        """The shipped header that defines it, if one does."""
        self.is_union = False
        self.is_native = False
        self.is_complete = False
        self.bases: list[tuple[Class, int]] = []
        """Each direct base that is not virtual, with its offset."""
        self.virtual_bases: dict[Class, int] = {}
        """Direct or not, in the order of their construction, each with its offset in a whole object of this class."""
        self.held_bases: dict[Class, Field] = {}
        """Direct bases that are kept as fields, and are not among `bases`."""
        self.fields: list[Field] = []
        self.virtuals: dict[str, Function] = {}
        """The final overrider of each virtual function's slot."""
        self.arguments: dict[str, Argument] = {}
        self.data_size = 0

    def member_pointer(self, target: Type) -> Type:
        return self._derived.get(target) or self._derived.setdefault(target, MemberPointer(target, self))

    def distance_to(self, base: Type) -> int | None:
        """How many steps of derivation lie between this class and `base`, or None if it is no base."""
        if base is self:
            return 0
        if not self.bases and not self.virtual_bases:  # The first base is never held.
            return None
        steps = (inner.distance_to(base) for inner in [*dict(self.bases), *self.virtual_bases, *self.held_bases])
        return max((step + 1 for step in steps if step is not None), default=None)

    def ancestors(self) -> list[tuple[Class, int]]:
        """Every base, deepest first, and then the class itself, each with its offset."""
        return [
            *(found for base, at in self.virtual_bases.items() for found in base._own_parts(at)),
            *self._own_parts(0),
        ]

    def _own_parts(self, offset: int) -> list[tuple[Class, int]]:
        return [*(found for base, at in self.bases for found in base._own_parts(offset + at)), (self, offset)]


class Value(NamedTuple):
    """A template's non-type argument: a number, or the variable or function that it refers to."""

    value: int | float | Variable | Function
    type: Type

    def __str__(self) -> str:
        if self.type is BOOL:
            return "true" if self.value else "false"
        if isinstance(self.type, Enum):
            names = [name for name, number in self.type.enumerators.items() if number == self.value]
            return f"{self.type}::{names[0]}" if names else f"({self.type}){self.value}"
        return str(self.value)


Item = TypeVar("Item", covariant=True)


@dataclass(unsafe_hash=True, repr=False)
class Pack(Generic[Item]):
    """The arguments of a template's parameter pack, or the variables of a function's."""

    items: tuple[Item, ...]

    def __str__(self) -> str:
        return ", ".join(map(str, self.items))


class Template:
    """A template that is another's argument. Only the passes look inside."""


if TYPE_CHECKING:
    Argument = Type | Value | Template | Pack["Argument"]
else:
    Argument = Type | Value | Template | Pack

VOID = Type("void")
NULLPTR = Type("std::nullptr_t")
NULLPTR.size = NULLPTR.alignment = 8
BOOL = Integer("bool", 1, False, 0)
CHAR = Integer("char", 1, True, 1)
INT = Integer("int32_t", 4, True, 3)
UNSIGNED = Integer("uint32_t", 4, False, 3)
LONG = Integer("int64_t", 8, True, 4)
SIZE = Integer("uint64_t", 8, False, 4)
FLOAT = Floating("float", 4)
DOUBLE = Floating("double", 8)

FUNDAMENTAL: dict[str, Type] = {
    "void": VOID,
    "bool": BOOL,
    "char": CHAR,
    "signed char": Integer("int8_t", 1, True, 1),
    "unsigned char": Integer("uint8_t", 1, False, 1),
    "short": Integer("int16_t", 2, True, 2),
    "unsigned short": Integer("uint16_t", 2, False, 2),
    "int": INT,
    "unsigned int": UNSIGNED,
    "long": LONG,
    "unsigned long": SIZE,
    "long long": Integer("long long", 8, True, 5),
    "unsigned long long": Integer("unsigned long long", 8, False, 5),
    "__int128": Integer("__int128", 16, True, 6),
    "unsigned __int128": Integer("unsigned __int128", 16, False, 6),
    "wchar_t": Integer("wchar_t", 4, True, 2),
    "char16_t": Integer("char16_t", 2, False, 2),
    "char32_t": Integer("char32_t", 4, False, 2),
    "half": Floating("half", 2),
    "bfloat16_t": Floating("bfloat16_t", 2),
    "float": FLOAT,
    "double": DOUBLE,
    "long double": Floating("long double", 8),
}


def integer_of(type: Type) -> Integer | None:
    """The integer type that holds an integer or an enumeration."""
    bare = type.bare
    return bare if isinstance(bare, Integer) else bare.underlying if isinstance(bare, Enum) else None


def is_arithmetic(type: Type) -> bool:
    """Unscoped enumerations count, since they convert."""
    bare = type.bare
    return isinstance(bare, (Integer, Floating)) or (isinstance(bare, Enum) and not bare.scoped)


def is_scalar(type: Type) -> bool:
    return isinstance(type.bare, (Integer, Floating, Enum, Pointer)) or type.bare is NULLPTR


def referred(type: Type) -> Type:
    return type.target if isinstance(type, Reference) else type


def innermost(type: Type) -> Type:
    """The bare element type of an array of any rank, or the bare type itself."""
    type = type.bare
    while isinstance(type, Array):
        type = type.element
    return type


def decayed(type: Type) -> Type:
    bare = referred(type).bare
    if isinstance(bare, Array):
        return bare.element.qualified(referred(type).qualifiers).pointer()
    return bare.pointer() if isinstance(bare, FunctionType) else bare
