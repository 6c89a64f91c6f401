"""What is asked of the compiler, what it gives back, and the cache between the two.

A cached program is used without importing the compiler.
"""

from __future__ import annotations

import gc
import itertools
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from ascendc_emu import cache
from ascendc_emu.diagnostics import Diagnostic, Location, Note
from ascendc_emu.runtime.image import Image
from ascendc_emu.targets import Target

_MOST_FROZEN = 4
"""A command makes about so many compilations, if it does not make very many."""
_MOST_FROZEN_OBJECTS = 2_500_000
_compilations = itertools.count()


class SourceFlags(NamedTuple):
    """What one source has beyond the flags of its request, which win over these."""

    source: str
    defines: tuple[tuple[str, str], ...] = ()
    include_folders: tuple[str, ...] = ()
    last_folders: tuple[str, ...] = ()
    """Searched after the shipped headers, as with a compiler's `-idirafter`."""
    forced: tuple[str, ...] = ()
    """Headers to read before the source, as with `-include`."""


class Request(NamedTuple):
    sources: tuple[str, ...]
    """Absolute paths."""
    target: Target
    defines: tuple[tuple[str, str], ...] = ()
    include_folders: tuple[str, ...] = ()
    kernel: str | None = None
    """Compile this kernel and no host code."""
    exports: tuple[str, ...] | None = None
    """The host functions to compile. By default `main`, or with no `main` every kernel and no host code."""
    texts: tuple[tuple[str, str], ...] = ()
    """Generated files, as path and text."""
    preludes: tuple[str, ...] = ()
    """Files to read before each source."""
    device_defines: tuple[tuple[str, str], ...] = ()
    mode: str = ""
    """The mode of code generation: a key of `build.WRITERS`."""
    last_folders: tuple[str, ...] = ()
    """Where to look for a header that is neither in `include_folders` nor shipped."""
    source_flags: tuple[SourceFlags, ...] = ()
    neighbours: tuple[tuple[str, str], ...] = ()
    """Each a name and a folder that the build copies beside the sources' own, so that `../NAME/` leads there."""
    archive: tuple[str, ...] = ()
    """Sources, and folders with sources at any depth, that supply the host functions that `sources` leave undefined."""
    other_kernels: tuple[str, ...] = ()
    """To compile along with `kernel`."""

    def flags_of(self, source: str) -> SourceFlags:
        """All that applies to one source."""
        own = next((each for each in self.source_flags if each.source == source), SourceFlags(source))
        return SourceFlags(
            source,
            (*own.defines, *self.defines),
            (*self.include_folders, *own.include_folders),
            (*self.last_folders, *own.last_folders),
            own.forced,
        )


class Kernel(NamedTuple):
    name: str
    location: tuple[str, int, int]
    cubes: int
    vectors: int
    """The cores of each kind in one block."""
    entries: dict[str, str]
    """Its Python name in the image of each side."""
    parameters: list[tuple[str, str]]
    """Each name with its C++ type."""
    types: dict[str, str]
    """The Python name of the tuple of its parameters' run-time types, in the image of each side."""
    workspace: int | None = None
    """The position of the parameter that is marked `__kfc_workspace__`."""
    is_exclusive: bool = False
    """Whether `__schedmode__(1)` has it wait until it can have all of its cores."""


class Unknown(NamedTuple):
    """A name that was not found."""

    name: str
    owner: str
    """The class or namespace that it was looked for in. Empty for a plain name."""


class Program(NamedTuple):
    images: dict[str, Image]
    """By side: `host`, `cube` and `vector`."""
    exports: dict[str, tuple[str, int]]
    """Each host function's Python name and number of parameters."""
    kernels: dict[str, Kernel]
    diagnostics: list[Diagnostic]
    unsupported: list[Diagnostic]
    """Statements that are not modelled. They stop a run only if it reaches them."""
    files: list[str]
    """Every file of the user's that was read, even if compilation failed."""
    unknown_names: dict[Diagnostic, Unknown]
    """For the errors that are about one."""

    @property
    def has_errors(self) -> bool:
        return any(each.severity == "error" for each in self.diagnostics)


class Compiled(NamedTuple):
    program: Program
    dependencies: dict[str, str | None]
    tells_time: bool
    """Whether the source uses the time of its compilation, so that the result must not be cached."""


def compile_program(request: Request, make_link: Callable[[], object]) -> Program:
    """`make_link` gives the linker for the natives that constant expressions call."""

    def compiled() -> Compiled:
        from ascendc_emu.compiler.build import Build

        build = Build(request, make_link)
        return Compiled(build.run(), build.sources.dependencies, build.tells_time)

    return _cached(request, compiled)


def check_kernels(requests: Sequence[Request], make_link: Callable[[], object]) -> Program:
    """The findings of these builds of one kernel file, up to the first that has an error. It has no code to run."""

    def compiled() -> Compiled:
        from ascendc_emu.compiler.checking import check_builds

        return check_builds(requests, make_link)

    return _cached(list(requests), compiled)


def _cached(asked: object, compiled: Callable[[], Compiled]) -> Program:
    key = ("program", asked, cache.fingerprint("", "grammar"))
    entry = cache.load(key)
    if entry is not None and is_current(entry[0]):
        return _restored(*entry)
    with without_collection():
        program, dependencies, tells_time = compiled()
    if not program.has_errors and not tells_time:
        images = {side: tuple(image) for side, image in program.images.items()}
        kernels = {name: tuple(kernel) for name, kernel in program.kernels.items()}
        findings = [list(map(_plain, each)) for each in (program.diagnostics, program.unsupported)]
        cache.store(key, (dependencies, images, program.exports, kernels, *findings))
    return program


@contextmanager
def without_collection() -> Iterator[None]:
    """The trees are all alive until the end, and looking through them for garbage costs a fifth of the time."""
    collecting, first = gc.isenabled(), next(_compilations) < _MOST_FROZEN
    gc.disable()
    try:
        yield
    finally:
        if first and gc.get_freeze_count():
            if sys.getallocatedblocks() > _MOST_FROZEN_OBJECTS:
                gc.collect()
            gc.freeze()  # As the command line has done with its imports. A later compilation's garbage is collected.
        if collecting:
            gc.enable()


def is_current(dependencies: dict[str, str | None]) -> bool:
    """Whether the files are still as `Sources.dependencies` found them."""
    return all(_digest(path, known) == known for path, known in dependencies.items())


def files_read(dependencies: dict[str, str | None]) -> list[str]:
    return [path for path, digest in dependencies.items() if digest]


def _digest(path: str, known: str | None) -> str | None:
    """None for a missing file. One that was only looked for has an empty digest."""
    if not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as file:
            return cache.digest(file.read()) if known else ""
    except OSError:
        return None


def _plain(found: Diagnostic) -> tuple[Any, ...]:
    related = [(tuple(note.location), note.message) for note in found.related]
    return found.severity, found.code, found.message, tuple(found.location), related, found.hint


def _diagnostic(severity: Any, code: str, message: str, location: Any, related: Any, hint: str) -> Diagnostic:
    notes = [Note(Location(*place), text) for place, text in related]
    return Diagnostic(severity, code, message, Location(*location), notes, hint)


def _restored(
    dependencies: Any, images: Any, exports: Any, kernels: Any, diagnostics: Any, unsupported: Any
) -> Program:
    return Program(
        {side: Image(*image) for side, image in images.items()},
        exports,
        {name: Kernel(*kernel) for name, kernel in kernels.items()},
        [_diagnostic(*each) for each in diagnostics],
        [_diagnostic(*each) for each in unsupported],
        files_read(dependencies),
        {},
    )
