"""Emits each C++ type as a run-time type, and each class as a `__slots__` class with its bases' fields flattened in."""

from __future__ import annotations

import keyword
import zlib
from typing import TYPE_CHECKING, TypeGuard

from ascendc_emu.codegen.source import identifier
from ascendc_emu.ir import layout
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Function
from ascendc_emu.runtime.storage import Struct

if TYPE_CHECKING:
    from ascendc_emu.codegen.module import Module

_TAKEN = frozenset({*dir(Struct), "type", "copy", "assign", "self", "storage_", "offset_", *keyword.kwlist})


def is_library_class(cls: t.Class) -> bool:
    """Whether it is one of the API's, whose fields Python code reads."""
    return bool(cls.header) and not cls.template_name.startswith("std::")


def attribute(field: t.Field) -> str:
    """A shipped class's field keeps its name, for the library to read. A user's is unique among a class's bases."""
    if is_library_class(field.owner):
        name = "field" + field.name if field.name.startswith("__") else field.name  # Python would mangle it.
        return name + "_" if name in _TAKEN else name
    return f"{identifier(field.name)}_{zlib.crc32(f'{field.owner.key}.{field.name}'.encode(errors='replace')):x}"


def all_fields(cls: t.Class) -> list[tuple[t.Field, int]]:
    found = {field: at + field.offset for owner, at in cls.ancestors() for field in owner.fields if field.name}
    return list(found.items())


def holds_value(type: t.Type) -> bool:
    """Whether Python's assignment copies it."""
    return not isinstance(type.bare, (t.Class, t.Array))


def _is_function(argument: t.Argument) -> bool:
    return isinstance(argument, t.Value) and isinstance(argument.value, Function)


def _derives(argument: t.Argument, base: t.Class) -> TypeGuard[t.Class]:
    return isinstance(argument, t.Class) and argument.is_complete and base in dict(argument.ancestors())


class TypeWriter:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._names: dict[object, str] = {}

    def of(self, type: t.Type) -> str:
        bare = type.bare
        key = (bare.key, bare.is_complete) if isinstance(bare, t.Class) else bare
        if key not in self._names:
            name = self._names[key] = self._module.fresh("T_" + identifier(bare.name)[:20])
            self._module.output.add(f"{name} = {self._make(bare, name)}")
            if isinstance(bare, t.Class) and bare.virtuals and bare.is_complete and not bare.is_native:
                self._module.output.add(f"{name}.addresses = link.addresses")
            if isinstance(bare, t.Enum):
                self._module.output.add(f"{name}.enumerators = {bare.enumerators!r}")
            elif isinstance(bare, t.Class) and bare.header and bare.arguments and not bare.name.startswith("std::"):
                # A function is left out: emitting its body here could need a class that is still half made.
                arguments = {key: each for key, each in bare.arguments.items() if not _is_function(each)}
                # A class that derives from this one may be half made, too.
                derived = {key: each for key, each in arguments.items() if _derives(each, bare)}
                arguments = {key: each for key, each in arguments.items() if key not in derived}
                self._waiting += tuple((f"{name}.arguments[{key!r}]", each) for key, each in derived.items())
                self._module.output.add(f"{name}.arguments = {self._module.arguments(arguments)}")
            self._emit_targets()
        return self._names[key]

    _waiting: tuple[tuple[str, t.Type], ...] = ()
    _depth = 0

    def _emit_targets(self) -> None:
        """What pointers point to is emitted once no class is half made, since it may contain that class."""
        while self._waiting and not self._depth:
            (alias, target), self._waiting = self._waiting[0], self._waiting[1:]
            self._module.output.add(f"{alias} = {self.of(target)}")

    def class_of(self, cls: t.Class) -> str:
        return "C" + self.of(cls)

    def unconstructed(self, cls: t.Class) -> str:
        """An object for a constructor to work on. The user's may reach a member before its turn has come."""
        if cls.is_union:
            return f"{self.of(cls)}.new()"
        if cls.header:
            return f"blank({self.class_of(cls)})"
        values = (
            self._module.zero(field.type) if t.is_scalar(field.type) else "UNBORN" for field, _ in all_fields(cls)
        )
        return f"{self.class_of(cls)}({', '.join(values)})"

    def _make(self, type: t.Type, name: str) -> str:
        if integer := t.integer_of(type):
            return f"{'Wide' * (integer.size > 8)}IntegerType({type.name!r}, {integer.size}, {integer.signed})"
        if isinstance(type, t.Floating):
            return f"FloatType({type.name!r}, {type.size})"
        if isinstance(type, (t.Pointer, t.Reference)):
            inner = t.innermost(type.target)
            known = t.is_scalar(inner) or (isinstance(inner, t.Class) and inner.is_complete)
            if known:
                self._waiting += ((name + "_target", type.target),)
            target, is_code = name + "_target" if known else None, isinstance(inner, t.FunctionType)
            return f"PointerType({type.name!r}, {type.target.space!r}, link.addresses, lambda: {target}, {is_code})"
        if type is t.NULLPTR:
            return f"PointerType({type.name!r}, '', link.addresses, lambda: None)"
        self._depth += 1
        try:
            return self._compound(type, name)
        finally:
            self._depth -= 1

    def _compound(self, type: t.Type, name: str) -> str:
        if isinstance(type, t.Array):
            return f"ArrayType({type.name!r}, {self.of(type.element)}, {type.count or 0})"
        if not isinstance(type, t.Class) or not type.is_complete:
            return f"Type({type.name!r}, 1)"
        if type.is_native:
            return f"NativeType({type.name!r}, link.native_class({type.header!r}, {type.template_name!r}))"
        fields = all_fields(type)
        described = [
            f"({field.name!r}, {attribute(field)!r}, {self.of(field.type)}, {at}, {field.shift}, {field.width or 0})"
            for field, at in fields
        ]
        bases = ", ".join(f"{self.of(base)}: {at}" for base, at in type.ancestors()[:-1])
        self._class("C" + name, [] if type.is_union else [field for field, _ in fields])
        kind = "Polymorphic" if type.virtuals else "Struct"
        return f"{kind}Type({type.name!r}, {layout.size_of(type)}, C{name}, [{', '.join(described)}], {{{bases}}}, {type.is_union})"

    def _class(self, name: str, fields: list[t.Field]) -> None:
        lines = self._module.output
        names = [attribute(field) for field in fields]
        kinds = [None if holds_value(field.type) else self.of(field.type) for field in fields]
        with lines.block(f"class {name}(Struct)"):
            lines.add(f"__slots__ = {tuple(dict.fromkeys(names))!r}")
            with lines.block(f"def __init__({', '.join(['self', *(f'v{at}' for at in range(len(names)))])})"):
                for at, each in enumerate(names):
                    lines.add(f"self.{each} = v{at}")
            with lines.block("def copy(self)"):
                copies = (
                    f"{kind}.copy(self.{each})" if kind else f"self.{each}"
                    for each, kind in zip(names, kinds, strict=True)
                )
                lines.add(f"return {name}({', '.join(copies)})")
            with lines.block("def assign(self, other)"):
                for each, kind in zip(names, kinds, strict=True):
                    lines.add(f"{kind}.assign(self.{each}, other.{each})" if kind else f"self.{each} = other.{each}")
                lines.add("return self")
