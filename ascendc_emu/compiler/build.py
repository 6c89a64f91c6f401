"""Compiles a program: once for the host, and once for each kind of core that its kernels need."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from functools import lru_cache

from ascendc_emu.codegen.coverage import CoverageWriter
from ascendc_emu.codegen.debugging import DebugWriter
from ascendc_emu.codegen.functions import FunctionWriter
from ascendc_emu.codegen.module import Module
from ascendc_emu.compiler import kernels, threads
from ascendc_emu.compiler.archive import Archive
from ascendc_emu.compiler.linking import LinkingSide
from ascendc_emu.compiler.predefined import predefined_macros
from ascendc_emu.compiler.program import Kernel, Program, Request, Unknown, files_read
from ascendc_emu.compiler.side import Side
from ascendc_emu.diagnostics import NOWHERE, CompileError, LimitExceeded, Location, Stop, Unsupported
from ascendc_emu.frontend.header_index import header_index
from ascendc_emu.frontend.preprocessor import Preprocessor
from ascendc_emu.frontend.reuse import Reuse
from ascendc_emu.frontend.sources import Sources
from ascendc_emu.frontend.stream import Stream
from ascendc_emu.ir import types as t
from ascendc_emu.passes import functions, lookup
from ascendc_emu.passes.entities import FunctionEntity, Overloads
from ascendc_emu.passes.unit import Unit


class PlainWriter(FunctionWriter):
    """The ordinary text, with no short cut for any loop."""


WRITERS: dict[str, Callable[[Module], FunctionWriter]] = {
    "": FunctionWriter,
    "debug": DebugWriter,
    "plain": PlainWriter,
    "coverage": CoverageWriter,
}
_DEVICE_WORDS = frozenset({"__global__", "__aicore__"})


def _check_main(function: FunctionEntity) -> None:
    """Only what the launch relies on: a number for the status, and parameters that can take the count and the lists."""
    result, parameters = functions.result_type(function), function.type.parameters
    if not (t.integer_of(result) or result.bare is t.VOID):
        raise CompileError(f"'main' must return int, not '{result}'", function.location)
    fits = all(map(t.integer_of, parameters[:1])) and all(isinstance(each, t.Pointer) for each in parameters[1:])
    if not fits or len(parameters) > 3:
        raise CompileError("'main' must take no parameters, or (int, char**)", function.location)


@lru_cache(maxsize=1)
def _reuse_for(*program: object) -> Reuse:
    """Successive builds of one program share it."""
    return Reuse()


class Build:
    def __init__(self, request: Request, make_link: Callable[[], object], sources: Sources | None = None) -> None:
        """With the `sources` of an earlier build, the files that it has read are not read again."""
        self.request = request
        self._reuse = _reuse_for(request.sources, request.target.arch, request.defines, request.include_folders)
        self.sources = sources or Sources(self._reuse)
        self.sides: dict[str, Side] = {}
        self.python: dict[str, str] = {}
        """The generated source of each side."""
        self.tells_time = False
        """Whether the source uses the time of its compilation, so that the result must not be cached."""
        self._make_link = make_link
        self._preprocessed: dict[tuple[str, str], Preprocessor] = {}
        self._streams: list[Stream] = []
        self._numbers = itertools.count(len(request.sources))
        """For the units that the archive supplies."""
        self._program = Program({}, {}, {}, [], [], [], {})
        for path, text in request.texts:
            self.sources.add_text(path, text)

    def run(self) -> Program:
        program = self._program
        try:
            self._compile()
        except (CompileError, Unsupported) as error:
            program.diagnostics.append(error.diagnostic)
        except RecursionError:
            raise LimitExceeded("the source nests too deeply to compile", self.current()) from None
        except MemoryError:
            raise LimitExceeded("out of memory while compiling this", self.current()) from None
        except Stop as error:
            if isinstance(error, LimitExceeded) and not error.diagnostic.location.in_user_code:
                error.diagnostic.location = self.current()
            raise
        except Exception as error:
            raise Stop(f"ascemu failed while compiling this: {error!r}", self.current()) from error
        for stream in self._streams:
            self._reuse.keep_trees(stream)
        header_index(self.request.target.arch).trees.save()
        program.files.extend(files_read(self.sources.dependencies))
        units = [unit for side in self.sides.values() for unit in side.units]
        program.diagnostics[:0] = [found for unit in units for found in (*unit.errors, *unit.warnings)]
        for unit in units:
            program.unknown_names.update({e.diagnostic: Unknown(e.name, e.owner) for e in unit.unknown_names})
        program.unsupported.extend(each for unit in units for each in unit.unsupported)
        if not program.has_errors:
            program.diagnostics.extend(
                error.diagnostic for side in self.sides.values() for error in side.module.undefined
            )
        return program

    def current(self) -> Location:
        """What is being compiled."""
        places = (unit.current for side in reversed(self.sides.values()) for unit in side.units)
        return next((place for place in places if place.file), NOWHERE)

    def preprocess(self, path: str, side: str) -> Preprocessor:
        if (path, side) in self._preprocessed:
            return self._preprocessed[path, side]
        request, flags = self.request, self.request.flags_of(path)
        macros = predefined_macros(request.target, side) | dict(request.device_defines if side != "host" else ())
        headers = header_index(request.target.arch)
        macros |= dict(flags.defines)
        preprocessor = Preprocessor(
            self.sources, headers, flags.include_folders, macros, flags.last_folders, request.neighbours
        )
        preprocessor.include_shipped("prelude.h")
        for each in (*request.preludes, *flags.forced, path):
            preprocessor.read(each)
        self.tells_time |= preprocessor.tells_time
        return self._preprocessed.setdefault((path, side), preprocessor)

    def side(self, name: str) -> Side:
        if name in self.sides:
            return self.sides[name]
        side = self.sides[name] = self._new_side(name)
        side.module.polls.is_wanted = name != "host"
        for number, path in enumerate(self.request.sources):
            preprocessor = self.preprocess(path, name)
            self._program.diagnostics.extend(preprocessor.warnings)
            if name == "host" or any(token.text in _DEVICE_WORDS for token in preprocessor.output):
                self._add_unit(number, name, preprocessor)
        return side

    def _new_side(self, name: str) -> Side:
        request, writer = self.request, WRITERS[self.request.mode]
        if name == "host" and request.archive:
            archive = Archive(request.archive, request.sources)
            return LinkingSide(self._make_link, writer, archive, self._read_from_archive)
        return Side(self._make_link, writer)

    def _add_unit(self, number: int, side: str, preprocessor: Preprocessor) -> None:
        units = self.sides[side].units
        units.append(self._unit(number, side, preprocessor))
        units[-1].read()

    def _read_from_archive(self, path: str) -> Unit:
        unit = self._unit(next(self._numbers), "host", self.preprocess(path, "host"))
        unit.read()
        return unit

    def _unit(self, number: int, side: str, preprocessor: Preprocessor) -> Unit:
        if self._streams:
            self._reuse.keep_trees(self._streams[-1])
        stream = Stream(preprocessor.output)
        # Sides whose tokens are the same share the stream, and with it the trees that either will parse.
        same = (
            each
            for each in self._streams
            if each.texts == stream.texts and each.tokens[-1].file == stream.tokens[-1].file
        )
        if (known := next(same, None)) is None:
            self._reuse.give_trees(stream)
            self._streams.append(stream)
        target = self.request.target
        headers, evaluate = header_index(target.arch), self.sides[side].evaluate
        return Unit(number, side, known or stream, headers, preprocessor.shipped_included, evaluate, target)

    def has_main(self) -> bool:
        return any(map(self._mentions_main, self.request.sources)) and self._host_function("main") is not None

    def _mentions_main(self, path: str) -> bool:
        try:
            return any(token.text == "main" for token in self.preprocess(path, "host").output)
        except (CompileError, Unsupported):
            return "main" in self.sources.words()  # A file of kernels alone need not be fit for the host.

    def _host_function(self, name: str) -> FunctionEntity | None:
        for unit in self.side("host").units:
            found: object = unit.root
            for part in name.split("::"):
                found = found and lookup.member(found, part)
            for each in found.candidates if isinstance(found, Overloads) else ():
                if isinstance(each, FunctionEntity) and each.has_body:
                    return each
        return None

    def _compile(self) -> None:
        request = self.request
        exports = request.exports
        if exports is None and request.kernel is None and self.has_main():
            exports = ("main",)
        if exports is not None:
            self._compile_host(exports)
        elif request.kernel is not None:
            self.sides.pop("host", None)
            for name in (request.kernel, *request.other_kernels):
                self._compile_kernel(name, kernels.named(name, self._device_units()), NOWHERE)
        elif defined := kernels.defined_kernels(self._device_units()):
            self.sides.pop("host", None)
            for kernel in defined:
                if isinstance(kernel, FunctionEntity):
                    self._compile_kernel(kernel.shown, kernel, kernel.location)
        else:
            self._compile_loose_functions()
        for name, side in list(self.sides.items()):
            if name == "host" or side.module.output.items or len(self.sides) == 1:
                for unit in [each for each in side.units if each.number < len(request.sources)]:
                    unit.check_everything()
                    for variable in unit.template_variables if name == "host" else ():
                        side.module.variable(variable)
                threads.equip(side, request.target, as_arrays=not request.mode)
                self.python[name] = side.module.text()
                self._program.images[name] = side.module.take()

    def _compile_loose_functions(self) -> None:
        """Of sources with no kernel and no main(), such as a header."""
        for unit in self.side("vector").units:
            unit.check_everything()
        self._compile_host(())

    def _device_units(self) -> list[Unit]:
        units = self.side("vector").units
        return units if kernels.defined_kernels(units) else self.side("cube").units

    def _compile_host(self, exports: tuple[str, ...]) -> None:
        host = self.side("host")
        for unit in list(host.units):
            for variable in unit.dynamic_variables():
                host.module.variable(variable)
        self._add_constructors(host)
        for name in exports:
            function = self._host_function(name)
            if function is None:
                raise CompileError(f"'{name}' is not defined", code="compile-link")
            if name == "main":
                _check_main(function)
            count = len(functions.signature(function).parameters)
            self._program.exports[name] = host.module.function(function, function.location), count
        for key, (kernel, location) in host.module.kernels.items():
            assert isinstance(kernel, FunctionEntity)
            self._compile_kernel(key, kernel, location)
        launched = {kernel.name for kernel, _ in host.module.kernels.values()}
        for other in kernels.defined_kernels(host.units):
            if isinstance(other, FunctionEntity) and other.name not in launched:
                self._compile_kernel(other.shown, other, other.location, required=False)

    @staticmethod
    def _add_constructors(host: Side) -> None:
        """Call the functions that have GNU's attributes `constructor` and `destructor`, in the order of their priorities."""
        plain = [each for unit in host.units for each in unit.functions if isinstance(each, FunctionEntity)]
        for kind, text in ("constructor", "{}()"), ("destructor", "link.at_exit.insert(0, (lambda _: {}(), None))"):
            marked = [each for each in plain if kind in each.attributes]
            marked.sort(key=lambda each: kernels.attribute_values(each, kind) or (1 << 16,))
            for each in marked[:: 1 if kind == "constructor" else -1]:
                name = host.module.function(each, each.location)
                host.module.define((kind, name), kind, text.format(name).__str__)

    def _on_side(self, kernel: FunctionEntity, side: str, location: Location) -> FunctionEntity | None:
        found = kernels.counterpart(kernel, self.side(side).units, location)
        if found and not found.requested_at.file:
            found.requested_at = location
        return found

    def _cores(self, kernel: FunctionEntity, location: Location) -> kernels.Cores:
        if not self.request.target.split_cores:
            return 0, 1
        if cores := kernels.declared_cores(kernel):
            return cores
        on_vector = self._on_side(kernel, "vector", location)
        callees = kernels.reached(on_vector) if on_vector else []
        if cores := (on_vector and kernels.declared_cores(on_vector)) or kernels.stated_cores(callees):
            return cores
        cube = kernels.uses_cube(callees)
        if not cube and (on_vector is None or on_vector.scope.unit.side_questions or self._tests_core_kind()):
            on_cube = self._on_side(kernel, "cube", location)
            cube = on_cube is not None and (on_vector is None or kernels.uses_cube(kernels.reached(on_cube)))
        return (0, 1) if not cube else (1, 2) if kernels.uses_vector(callees) else (1, 0)

    def _tests_core_kind(self) -> bool:
        cube, vector = (predefined_macros(self.request.target, side).keys() for side in ("cube", "vector"))
        return not self.sources.words_in_conditions().isdisjoint(cube ^ vector)

    def _compile_kernel(self, key: str, kernel: FunctionEntity, location: Location, required: bool = True) -> None:
        cubes, vectors = self._cores(kernel, location)
        entries, types = {}, {}
        for name in ["cube"] * bool(cubes) + ["vector"] * bool(vectors):
            found = self._on_side(kernel, name, location)
            if found is None:
                if not required:
                    return
                raise CompileError(
                    f"the kernel '{kernel}' is not defined for the {name} core", location, code="compile-link"
                )
            module = self.side(name).module
            entries[name] = module.function(found, location)
            listed = "".join(f"{module.types.of(type)}, " for type in found.type.parameters)
            types[name] = module.define(("types", listed), "types", f"({listed})".__str__)
        assert found is not None
        parameters = list(zip(found.parameter_names, map(str, found.type.parameters), strict=True))
        self._program.kernels[key] = Kernel(
            str(found),
            (*found.location,),
            cubes,
            vectors,
            entries,
            parameters,
            types,
            kernels.workspace_parameter(found),
            any(kernels.attribute_values(found, "schedmode")),
        )
