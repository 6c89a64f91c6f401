"""What a build needs to know about a kernel file before compiling it: its entry points and its tiling macros.

Like the vendor's build, it reads them from the preprocessed source. The result is cached, and is plain data for that.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from ascendc_emu import cache
from ascendc_emu.compiler.program import Request, files_read, is_current, without_collection
from ascendc_emu.diagnostics import SHIPPED
from ascendc_emu.library.operator import dtypes
from ascendc_emu.project.compiling import constant_linker
from ascendc_emu.project.requests import with_prelude

KEY = "TILING_KEY_VAR"
_KEY_TESTS = ("TILING_KEY_IS", "TILING_KEY_LIST")
_READ = (
    *_KEY_TESTS,
    "KERNEL_TASK_TYPE",
    "KERNEL_TASK_TYPE_DEFAULT",
    "REGISTER_TILING_DEFAULT",
    "REGISTER_TILING_FOR_TILINGKEY",
    "GET_TILING_DATA_WITH_STRUCT",
    "ASCENDC_TPL_ARGS_DECL",
    "ASCENDC_TPL_SEL",
)
"""The macros whose uses are read."""
_FIELDS = [f"ASCENDC_TPL_{kind}_DECL" for kind in ("BOOL", "DTYPE", "DATATYPE", "FORMAT", "KERNEL_TYPE", "UINT")]
_PRELUDE = '#include "kernel_operator.h"\n#include "operator/template_keys.h"\n'
_PRELUDE += "".join(f"#undef {name}\n" for name in (*_READ, *_FIELDS))
# A condition must be able to evaluate a test. A macro's own name is not expanded again, and counts as 0 there.
_PRELUDE += "".join(f"#define {name}(...) ({name} == (__VA_ARGS__))\n" for name in _KEY_TESTS)
_BUILD_WORDS = ("DTYPE_", "ORIG_DTYPE_", "FORMAT_", KEY)
_CONSTANTS = {
    **{prefix + name: number for number, name in dtypes.NAMES.items() for prefix in ("", "C_")},
    **{f"{prefix}FORMAT_{name}": number for number, name in dtypes.LAYOUTS.items() for prefix in ("", "C_")},
    "false": 0,
    "true": 1,
}


class Parameter(NamedTuple):
    name: str
    """Empty if it has none."""
    type: str
    """Without its qualifiers."""
    kind: str
    """`pointer`, `number` or `object`."""


class Entry(NamedTuple):
    name: str
    is_template: bool
    declared: str
    """Its parameters as they are written, with their macros expanded."""
    parameters: list[Parameter]

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.parameters]


class Survey(NamedTuple):
    entries: list[Entry]
    uses: list[tuple[str, list[Any]]]
    """Each a macro's name and arguments. An argument is a number, another use, or else its text."""
    words: frozenset[str]
    """The names in the source that a build might define: `DTYPE_X`, `TILING_KEY_VAR` and the like."""
    key_is_constant: bool
    """Whether the tiling key is needed while compiling, and not only while running."""
    files: list[str]
    """Every file of the user's that was read."""

    def arguments(self, *macros: str) -> list[list[Any]]:
        return [arguments for name, arguments in self.uses if name in macros]

    @property
    def tested_keys(self) -> list[Any]:
        return [key for keys in self.arguments(*_KEY_TESTS) for key in keys]


def survey(request: Request) -> Survey:
    key = ("survey", request, cache.fingerprint("", "grammar"))
    entry = cache.load(key)
    if entry is None or not is_current(entry[0]):
        with without_collection():
            entry = _scanned(request)
        cache.store(key, entry)
    dependencies, kernels, uses, words, key_is_constant = entry
    entries = [
        Entry(name, generic, text, [Parameter(*each) for each in listed]) for name, generic, text, listed in kernels
    ]
    return Survey(entries, uses, words, key_is_constant, files_read(dependencies))


def _scanned(request: Request) -> tuple[Any, ...]:
    """It needs the front end, which is imported only when the cache has no answer."""
    from ascendc_emu.compiler.build import Build
    from ascendc_emu.frontend.scanning import Scanner

    build = Build(with_prelude(request, SHIPPED + "survey", _PRELUDE), constant_linker(request.target))
    scanner = Scanner(
        [token for path in request.sources for token in build.preprocess(path, "vector").output], _CONSTANTS
    )
    words = frozenset(word for word in build.sources.words() if word.startswith(_BUILD_WORDS))
    tested = not build.sources.words_in_conditions().isdisjoint(_KEY_TESTS)
    key_is_constant = KEY in words or tested or scanner.in_constant(_KEY_TESTS)
    uses = list(scanner.uses(_READ, "ASCENDC_TPL_"))
    return build.sources.dependencies, list(scanner.kernels()), uses, words, key_is_constant
