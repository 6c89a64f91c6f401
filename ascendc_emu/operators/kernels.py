"""Compiles an operator's kernel, once for each row of dtypes and each tiling key that changes it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ascendc_emu.compiler.program import Program, Request
from ascendc_emu.diagnostics import SHIPPED, CompileError, Fault, UsageError
from ascendc_emu.frontend.outline import outline
from ascendc_emu.frontend.real_names import MissingHeader
from ascendc_emu.launch.outcome import Outcome
from ascendc_emu.library.operator import dtypes
from ascendc_emu.operators import structs
from ascendc_emu.operators.signature import Row, Signature
from ascendc_emu.project import keys
from ascendc_emu.project.compiling import require
from ascendc_emu.project.requests import with_prelude
from ascendc_emu.project.survey import Entry, Survey, survey
from ascendc_emu.runtime.types import StructType

_NUMBERS = SHIPPED + "dtype numbers"
_STRUCTS = SHIPPED + "tiling structs"
_MOST_TOGETHER = 8
"""The instantiations of a kernel in one build. Only between builds is memory freed, and work shared out."""
_MOST_WHOLE = 4
"""The rows of dtypes that `check` compiles with every branch. Each further one gets the branch of one key."""
# The device's build drops ASSERT's condition unread, and working operators have ones that would not compile.
_NO_ASSERT = "#if !ASCENDC_CPU_DEBUG\n#define ASSERT(...)\n#endif\n"
_OF_THE_BUILD = """#define ASCENDC_TPL_KERNEL 1
#ifndef DETERMINISTIC_MODE
#define DETERMINISTIC_MODE 0
#endif
#if !defined(HIGH_PERFORMANCE) && !defined(HIGH_PRECISION) && !ASCENDC_CPU_DEBUG
#define HIGH_PERFORMANCE 1
#endif
"""
DTYPE_NUMBERS = "".join(
    [f"#define {name} {number}\n" for number, name in dtypes.NAMES.items()]
    + [f"#define FORMAT_{name} {number}\n" for number, name in dtypes.LAYOUTS.items()]
    + ["#define FORMAT_MAX 255\n", f"#define DT_MAX {max(dtypes.NAMES) + 1}\n"]
)
_NUMBERS_TEXT = f'{_NO_ASSERT}{_OF_THE_BUILD}#include "kernel_operator.h"\n{DTYPE_NUMBERS}'


def snake_case(name: str) -> str:
    """As the vendor's build names an operator's files: `LayerNormV4` is `layer_norm_v4`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


def _same(left: str, right: str) -> bool:
    return left.replace("_", "").lower() == right.replace("_", "").lower()


class Source(NamedTuple):
    """The kernel's file, as it reads for one row."""

    request: Request
    survey: Survey
    entry: Entry
    keys: keys.Keys


class KernelBuilder:
    def __init__(
        self, base: Request, signature: Signature, classes: Mapping[str, StructType], host_folders: Sequence[str]
    ) -> None:
        """`base` has the project's kernel files as its sources. `classes` are the host's registered tiling classes."""
        self._signature = signature
        self._base = base._replace(sources=(self._file(base.sources),))
        self._classes = classes
        self._host_folders = host_folders
        self._sources: dict[object, Source] = {}
        self._programs: dict[object, Program] = {}

    def _file(self, paths: Sequence[str]) -> str:
        name = self._signature.name
        stems = {path: os.path.splitext(os.path.basename(path))[0] for path in paths}
        for wanted in (self._signature.settings.get("opFile.value", name), name):
            if found := [path for path in paths if _same(stems[path], wanted)]:
                return found[0]
        entries = [path for path in paths if "__global__" in outline(path).words]
        found = [path for path in entries if len(entries) == 1 or snake_case(name) in outline(path).functions]
        if not found:
            hint = f"it is looked for in op_kernel/{snake_case(name)}.cpp, and in the files that are named"
            raise UsageError(f"there is no kernel for the operator {name}", hint=hint)
        return found[0]

    def _macros(self, row: Row) -> dict[str, str]:
        macros = {}
        for parameter, (dtype, layout) in zip(self._signature.parameters, row, strict=True):
            name = parameter.name.upper()
            name += "_REF" * (f"DTYPE_{name}" in macros)  # An output that is named like an input.
            macros[f"DTYPE_{name}"] = keys.cpp_type(dtype)
            macros[f"ORIG_DTYPE_{name}"], macros[f"FORMAT_{name}"] = str(dtype), str(layout)
        return macros

    def source(self, row: Row) -> Source:
        """Rows that differ only in macros that the kernel never names share one."""
        macros = self._macros(row)
        for known in self._sources.values():
            words = known.survey.words
            pasted = not words.isdisjoint(("DTYPE_", "ORIG_DTYPE_", "FORMAT_"))
            if all(macros[name] == value for name, value in known.request.device_defines if pasted or name in words):
                return known
        request = with_prelude(self._base._replace(device_defines=tuple(macros.items())), _NUMBERS, _NUMBERS_TEXT)
        found = self._surveyed(request)
        name = self._signature.settings.get("opInterface.value", self._signature.name)
        entries = [each for each in found.entries if _same(each.name, name)] or found.entries
        if not entries:
            raise CompileError(f"{request.sources[0]} defines no kernel for this target", code="compile-link")
        request = request._replace(kernel=entries[0].name)
        if not found.arguments("REGISTER_TILING_DEFAULT"):
            request = with_prelude(request, _STRUCTS, structs.kernel_source(self._own_classes()))
        return self._sources.setdefault(row, Source(request, found, entries[0], keys.Keys(found)))

    def _surveyed(self, request: Request) -> Survey:
        try:
            return survey(request)
        except MissingHeader as error:
            if any(os.path.isfile(os.path.join(folder, error.name)) for folder in self._host_folders):
                error.diagnostic.hint = (
                    "a kernel is built without the host's folder: remove this line, since the build declares a registered "
                    "tiling struct by itself, or move a plain struct's header to op_kernel/"
                )
            raise

    def _own_classes(self) -> Mapping[str, StructType]:
        """The host may also have seen those of other operators."""
        own = re.compile(rf"{re.escape(self._signature.name)}(_\d+)?")
        return {name: type for name, type in self._classes.items() if own.fullmatch(name)} or self._classes

    def tiling_class(self, key: int) -> StructType | None:
        """An operator that registers its one class under another name still gets it."""
        name = self._signature.name
        whole = [type for listed, type in self._classes.items() if listed != structs.short_name(type) + "Op"]
        return self._classes.get(f"{name}_{key}") or self._classes.get(name) or (whole[0] if len(whole) == 1 else None)

    def declared_keys(self, row: Row) -> Iterator[int]:
        return self.source(row).keys.declared(self._signature.tensors(row))

    def variant(self, row: Row, key: int) -> keys.Variant:
        source = self.source(row)
        variant = source.keys.variant(key, self._signature.tensors(row), source.entry.is_template)
        if variant is None:
            listed = ", ".join(map(str, sorted(set(self.declared_keys(row)))[:32])) or "none for these dtypes"
            message = f"the tiling function chose the key {key}, but {source.entry.name} is built for {listed}"
            raise Fault(message, self._signature.location, code="param-tiling-key")
        type = self.tiling_class(key)
        return variant._replace(struct=f"::{structs.short_name(type)}") if type and not variant.struct else variant

    def request(self, row: Row, key: int, outcome: Outcome) -> Request:
        """As in the vendor's build, a kernel that states no kind of core uses both kinds if its first key does."""
        source, first = self.source(row), next(self.declared_keys(row), key)
        variant = source.keys.narrowed(self.variant(row, key), key)
        if variant.live_branch_only and variant.cores is None and key != first:
            (kernel,) = self.program(row, first, outcome).kernels.values()
            variant = variant._replace(
                cores=(kernel.cubes, kernel.vectors) if kernel.cubes and kernel.vectors else None
            )
        return variant.applied(source.request)

    def program(self, row: Row, key: int, outcome: Outcome) -> Program:
        request = self.request(row, key, outcome)
        identity = request.kernel, request.device_defines, request.texts
        if identity not in self._programs:
            self._programs[identity] = require(request, outcome)
        return self._programs[identity]

    def requests(self, builds: Iterable[tuple[Row, int]]) -> Iterator[Request]:
        """As few as compile all of these: one file's instantiations go together, and so do its branches."""
        groups: dict[object, dict[str, Request]] = {}
        whole: dict[tuple[int, str], keys.Variant] = {}
        for row, key in builds:
            source, variant = self.source(row), self.variant(row, key)
            reading = id(source), variant.arguments
            if variant.key is None and not variant.arguments and len(whole) < _MOST_WHOLE:
                whole.setdefault(reading, variant)
            request = (variant if whole.get(reading) == variant else source.keys.narrowed(variant, key)).applied(
                source.request
            )
            groups.setdefault((request.device_defines, request.texts), {})[request.kernel or ""] = request
        for group in groups.values():
            names = list(group)
            for start in range(0, len(names), _MOST_TOGETHER):
                yield group[names[start]]._replace(other_kernels=tuple(names[start + 1 : start + _MOST_TOGETHER]))
