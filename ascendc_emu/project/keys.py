"""Tiling keys: which ones a kernel is built for, and what each one selects ("Tiling模板编程", "Kernel-Tiling")."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ascendc_emu.compiler.program import Request
from ascendc_emu.diagnostics import SHIPPED, CompileError, Unsupported
from ascendc_emu.library.operator import dtypes
from ascendc_emu.library.operator.template_keys import declared_values, place_of
from ascendc_emu.project.requests import with_prelude
from ascendc_emu.project.survey import Survey

INPUT, OUTPUT = 100_000_000, 900_000_000
"""What ASCENDC_TPL_INPUT and ASCENDC_TPL_OUTPUT add to a parameter's position."""
_LIVE_BRANCH = """#include "kernel_operator.h"
#undef TILING_KEY_IS
#undef TILING_KEY_LIST
#define TILING_KEY_IS(key) (__ascemu_dispatch + TILING_KEY_VAR == (key))
#define TILING_KEY_LIST(...) (__ascemu_dispatch || ::ascemu::is_among(TILING_KEY_VAR, __VA_ARGS__))
"""
"""An `if` whose test names `__ascemu_dispatch` is compiled like an `if constexpr`. So is each `if` with a constant test
in a function that has the attribute `dispatches`."""
_KERNEL_TYPES = (
    "AIV_ONLY AIC_ONLY MIX_AIV_1_0 MIX_AIC_1_0 MIX_AIC_1_1 MIX_AIC_1_2 AICORE VECTORCORE MIX_AICORE MIX_VECTOR_CORE"
)
_CORES = {"AIC_ONLY": (1, 0), "MIX_AIC_1_0": (1, 0), "MIX_AIC_1_1": (1, 1), "MIX_AIC_1_2": (1, 2)}

Tensors = Mapping[int, tuple[int, int]]
"""The dtype and the format of each parameter, by its position plus INPUT or OUTPUT."""

# The mark on the kernel takes the macro's place, so it may also stand outside the kernel's body.
_KNOWN_CORES = '#include "kernel_operator.h"\n#undef KERNEL_TASK_TYPE_DEFAULT\n#define KERNEL_TASK_TYPE_DEFAULT(...)\n'


class Variant(NamedTuple):
    """What a key changes in the kernel's compilation."""

    key: int | None = None
    """None if only the running kernel reads it."""
    arguments: str = ""
    """With their angle brackets."""
    cores: tuple[int, int] | None = None
    struct: str = ""
    live_branch_only: bool = False
    """Whether the branches of other keys are left out."""

    def applied(self, request: Request) -> Request:
        defines = {} if self.key is None else {"TILING_KEY_VAR": f"{self.key}UL"}
        marks = [f"__mix__{self.cores}"] * bool(self.cores) + ["__attribute__((dispatches))"] * self.live_branch_only
        if marks:
            defines["__global__"] = " ".join(["__global__", *marks])
        if self.cores:
            request = with_prelude(request, SHIPPED + "known cores", _KNOWN_CORES)
        if self.struct:
            path = SHIPPED + "tiling struct"
            text = (
                '#include "kernel_operator.h"\n#undef REGISTER_TILING_DEFAULT\n#define REGISTER_TILING_DEFAULT(...)\n'
            )
            text += f"#define __ascemu_tiling {self.struct}\n"
            request = with_prelude(request, path, text)
        if self.live_branch_only:
            request = with_prelude(request, SHIPPED + "live branch", _LIVE_BRANCH)
        named = request.kernel + self.arguments if request.kernel and "<" not in request.kernel else request.kernel
        return request._replace(kernel=named, device_defines=(*request.device_defines, *defines.items()))


class _Field(NamedTuple):
    """One template parameter, in a declaration or a selection."""

    name: str
    kind: str
    bits: int
    values: list[int]

    def tensor(self, tensors: Tensors) -> int | None:
        """The value of the operator's parameter that it is tied to."""
        tied = [each for each in self.values if each >= INPUT and self.kind != "UINT" and each in tensors]
        return tensors[tied[0]][self.kind == "FORMAT"] if tied else None

    def spelled(self, value: int) -> str:
        if self.kind != "DATATYPE":
            return ("false", "true")[value] if self.kind == "BOOL" else str(value)
        return cpp_type(value)


def cpp_type(dtype: int) -> str:
    if dtype not in dtypes.FORMATS:
        return "void"
    name = dtypes.FORMATS[dtype].name
    return "AscendC::int4b_t" if name == "int4b_t" else name


def _field(macro: str, arguments: list[Any]) -> _Field:
    kind, _, role = macro.removeprefix("ASCENDC_TPL_").rpartition("_")
    name, *values = arguments
    if stray := [each for each in values if not isinstance(each, int)]:
        raise Unsupported(f"{macro}({name}, ...): the value of '{stray[0]}' is not known to the preprocessor")
    bits = 1 if kind == "BOOL" else 8
    if kind == "UINT":
        bits = values.pop(0) if role == "DECL" else 0
        values = declared_values(values)
    return _Field(name, kind, bits, values)


def _cores(kernel_type: int | str) -> tuple[int, int]:
    """A number is one of the ASCENDC_TPL_ constants, which skip 2 and 3."""
    if isinstance(kernel_type, int):
        kernel_type = _KERNEL_TYPES.split()[kernel_type - 2 * (kernel_type > 1)]
    return _CORES.get(kernel_type.rpartition("KERNEL_TYPE_")[2], (0, 1))


def _selections(listed: Sequence[Any]) -> list[list[Any]]:
    """A field that stands outside its ASCENDC_TPL_ARGS_SEL, as in one released operator, is taken as part of the last."""
    found: list[list[Any]] = []
    for macro, arguments in (each for each in listed if isinstance(each, tuple)):
        if macro == "ASCENDC_TPL_ARGS_SEL":
            found.append([each for each in arguments if isinstance(each, tuple)])
        else:
            found = found or [[]]
            found[-1].append((macro, arguments))
    return found or [[]]


class Keys:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        declared = next(iter(survey.arguments("ASCENDC_TPL_ARGS_DECL")), [])
        self.fields = [_field(*each) for each in declared[1:] if isinstance(each, tuple)]
        listed = next(iter(survey.arguments("ASCENDC_TPL_SEL")), [])
        self._selections = _selections(listed)
        self._fields_of: dict[int, list[_Field]] = {}
        self._tested = survey.tested_keys

    def encode(self, values: Sequence[int]) -> int:
        """The key holds each value, or for a UINT its place in the declaration, from the low bits up."""
        key = shift = 0
        for field, value in zip(self.fields, values, strict=False):
            key |= (place_of(field.name, value, field.values) if field.kind == "UINT" else value) << shift
            shift += field.bits
        return key

    def _decode(self, key: int) -> list[int] | None:
        values = []
        for field in self.fields:
            key, value = divmod(key, 1 << field.bits)
            if field.kind == "UINT" and value >= len(field.values):
                return None
            values.append(field.values[value] if field.kind == "UINT" else value)
        return None if key else values

    def _selected(self, selection: list[Any]) -> list[_Field]:
        named = {each[1][0]: each for each in selection if isinstance(each, tuple) and each[1]}
        return [_field(*named[field.name]) if field.name in named else field for field in self.fields]

    def _choices(self, selection: list[Any], tensors: Tensors) -> list[list[int]]:
        if id(selection) not in self._fields_of:
            self._fields_of[id(selection)] = self._selected(selection)
        fields = self._fields_of[id(selection)]
        return [each.values if (tied := each.tensor(tensors)) is None else [tied] for each in fields]

    def declared(self, tensors: Tensors) -> Iterator[int]:
        """The keys that are built for these dtypes and formats."""
        if not self.fields:
            yield from dict.fromkeys([key for key in self._tested if isinstance(key, int)] or [0])
        for selection in self._selections if self.fields else ():
            pairs = zip(self.fields, self._choices(selection, tensors), strict=True)
            choices = [[each for each in values if field.tensor(tensors) in (None, each)] for field, values in pairs]
            yield from map(self.encode, itertools.product(*choices))

    def variant(self, key: int, tensors: Tensors, is_template: bool) -> Variant | None:
        """None if the kernel is not built for this key."""
        survey = self._survey
        found = Variant(key if survey.key_is_constant else None, struct=self._struct())
        if keyed := survey.arguments("REGISTER_TILING_FOR_TILINGKEY"):
            found = found._replace(key=key)
            for condition, *struct in keyed:
                chosen = f"std::conditional_t<bool({condition.strip(chr(34))}), {', '.join(struct)}, {found.struct}>"
                found = found._replace(struct=chosen)
        for which, kernel_type in survey.arguments("KERNEL_TASK_TYPE"):
            found = found._replace(cores=_cores(kernel_type)) if which == key else found
        if self.fields and is_template:
            return self._instantiated(found, key, tensors)
        known = self._tested and "TILING_KEY_VAR" not in survey.words and all(isinstance(e, int) for e in self._tested)
        return None if known and key not in self._tested else found

    def narrowed(self, variant: Variant, key: int) -> Variant:
        """Without the other keys' branches, where there are enough of them for that to pay."""
        stated = {_cores(each[0]) for each in self._survey.arguments("KERNEL_TASK_TYPE_DEFAULT") if each}
        cores = variant.cores or (stated.pop() if len(stated) == 1 else None)
        branches = len(self._selections) if variant.arguments else len(set(self._tested))
        if branches < 3 or (cores is None and stated):
            return variant
        return variant._replace(
            key=variant.key if variant.arguments and not self._tested else key, cores=cores, live_branch_only=True
        )

    def _struct(self) -> str:
        return ", ".join(next(iter(self._survey.arguments("REGISTER_TILING_DEFAULT")), []))

    def _instantiated(self, variant: Variant, key: int, tensors: Tensors) -> Variant | None:
        values = self._decode(key)
        for selection in self._selections if values else ():
            assert values is not None
            if all(value in allowed for value, allowed in zip(values, self._choices(selection, tensors), strict=True)):
                extras = dict(selection)
                types = [value for field, value in zip(self.fields, values, strict=True) if field.kind == "KERNEL_TYPE"]
                types += extras.get("ASCENDC_TPL_KERNEL_TYPE_SEL", [])
                if not all(isinstance(each, int) and 0 <= each < 12 for each in types):
                    raise CompileError(f"{types[0]} is not a kernel type")
                return variant._replace(
                    arguments=f"<{', '.join(map(_Field.spelled, self.fields, values))}>",
                    cores=_cores(types[0]) if types else variant.cores,
                    struct=", ".join(extras.get("ASCENDC_TPL_TILING_STRUCT_SEL", [])) or variant.struct,
                )
        return None
