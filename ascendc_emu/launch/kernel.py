"""Runs one kernel without its host side, with its parameters bound by options."""

from __future__ import annotations

import re
from typing import Any, BinaryIO, NamedTuple

from ascendc_emu.compiler.program import Kernel, Program, Request, compile_program
from ascendc_emu.diagnostics import SHIPPED, Diagnostic, UsageError
from ascendc_emu.launch import arrays, buffers, fields
from ascendc_emu.launch.execution import Execution, constant_linker
from ascendc_emu.launch.made_up import MadeUpBuffers, MadeUpMemory
from ascendc_emu.launch.options import Options, unused
from ascendc_emu.launch.outcome import Outcome
from ascendc_emu.launch.survey import survey
from ascendc_emu.machine.footprints import Array
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.types import FloatType, PointerType, StructType, Type
from ascendc_emu.targets import Target

_TILING_HEADER = SHIPPED + "tiling fields"
_MISSING_FIELD = re.compile(rf"no member named '(\w+)' in '{fields.GENERATED_STRUCT}")


class Bindings(NamedTuple):
    inputs: dict[str, Array]
    outputs: dict[str, buffers.Output]
    tiling: dict[str, Any]


def with_bindings(request: Request, options: Options) -> tuple[Request, Bindings]:
    """Add what the vendor's build would generate: the `DTYPE_*` macros and the tiling struct."""
    inputs = buffers.load_inputs(options)
    named_like_parameters = all(name.isidentifier() for name in options.goldens)
    bindings = Bindings(
        inputs,
        buffers.describe_outputs(options, inputs) if named_like_parameters else {},
        fields.tiling_fields(options),
    )
    formats = {name: output.format for name, output in bindings.outputs.items()}
    formats |= {name: arrays.format_of(name, array) for name, array in inputs.items()}
    defines = {
        f"DTYPE_{name.upper()}": format.name for name, format in formats.items() if format and name.isidentifier()
    }
    text = f"struct {fields.GENERATED_STRUCT} {fields.struct_source(bindings.tiling)};\n"
    text += f"using __ascemu_tiling = {fields.GENERATED_STRUCT};"
    defines |= dict(request.defines)
    return request._replace(
        defines=tuple(defines.items()), texts=((_TILING_HEADER, text),), preludes=(_TILING_HEADER,)
    ), bindings


def with_key(request: Request, key: int | None) -> Request:
    """A tiling key also chooses the kernel's template arguments, its kind of core and its tiling struct."""
    if key is None:
        return request
    from ascendc_emu.launch.keys import Keys

    found = survey(request)
    entries = [each for each in found.entries if request.kernel in (None, each.name)]
    is_template = len(entries) == 1 and entries[0].is_template
    keys = Keys(found)
    variant = keys.variant(key, {}, is_template)
    if variant is None:
        listed = ", ".join(map(str, sorted(set(keys.declared({})))[:32]))
        raise UsageError(f"the kernel has no tiling key {key}", hint=f"its keys are {listed}")
    return variant._replace(key=key).applied(request._replace(kernel=entries[0].name) if is_template else request)


def compile_bound(request: Request, outcome: Outcome) -> Program | None:
    """What the options failed to supply is the user's omission, not an error in the source."""
    program = compile_program(request, constant_linker(request.target))
    missing = [found[1] for each in program.diagnostics if (found := _MISSING_FIELD.match(each.message))]
    if missing:
        names = ", ".join(f"{name} (uint32_t)" for name in dict.fromkeys(missing))
        raise UsageError(f"no value for these tiling fields: {names}", hint="give each with --tiling FIELD=VALUE")
    outcome.reporter.extend(map(_as_usage, program.diagnostics))
    return None if program.has_errors else program


def _as_usage(found: Diagnostic) -> Diagnostic:
    if match := re.fullmatch(r"use of undeclared identifier '(DTYPE_(\w+))'", found.message):
        hint = f"give it with -D {match[1]}=half, or bind a dtype to '{match[2].lower()}' with --in or --out"
        return UsageError(f"{match[1]} is not defined", hint=hint).diagnostic
    return found


def _only_kernel(program: Program) -> Kernel:
    if len(program.kernels) != 1:
        names = ", ".join(kernel.name for kernel in program.kernels.values())
        problem = (
            f"there are several kernels: {names}"
            if names
            else "there is no main() and no kernel that is not a template"
        )
        raise UsageError(problem, hint="choose one with --kernel NAME, or --kernel 'NAME<ARGUMENTS>' for a template")
    return next(iter(program.kernels.values()))


def run(
    program: Program, target: Target, bindings: Bindings, options: Options, outcome: Outcome, stdout: BinaryIO
) -> None:
    kernel = _only_kernel(program)
    names = [name for name, _ in kernel.parameters]
    for name in [*bindings.inputs, *options.outputs, *options.goldens, *options.scalars]:
        if name.partition(".")[0] not in names:
            raise UsageError(f"{kernel.name} has no parameter '{name}'", hint=f"its parameters are {', '.join(names)}")
    pointers = [name for name, type in kernel.parameters if type.endswith("*")]
    makes_up = any(
        name not in {**bindings.inputs, **bindings.outputs} and name != _tiling_parameter(kernel, options)
        for name in pointers
    )
    execution = Execution(program, target, options, outcome, stdout, [MadeUpBuffers()] * makes_up)
    types = execution.parameter_types(kernel)
    binder = _Binder(execution, kernel, bindings)
    arguments = [binder.bind(name, type) for name, type in zip(names, types, strict=True)]
    if binder.missing:
        raise UsageError(
            f"no value for these parameters: {', '.join(binder.missing)}", hint="give each with --arg NAME=VALUE"
        )
    blocks = options.blocks or 1
    grid = execution.default_grid(kernel, blocks)
    given = {"--attr": options.attributes, "what follows --": options.arguments}
    outcome.reporter.extend(unused("this is a kernel without its host side", given))
    outcome.reporter.extend(unused("this is not a SIMT kernel", {"--threads": not grid and options.threads}))
    execution.launch(kernel, blocks, arguments, types, grid)
    # Without a file, a misspelt field leaves the real one missing, which is an error.
    stray = {f"--tiling {name}": options.tiling_file for name in options.tiling if name in binder.fields.unread}
    outcome.reporter.extend(unused("the kernel read no such field", stray))
    outcome.summary.append(f"{kernel.name} ran on {blocks} block{'s' * (blocks != 1)}")
    outcome.summary += [memory.summary() for memory in binder.made_up]
    buffers.finish(bindings.outputs, binder.placed, options, outcome)


def _tiling_parameter(kernel: Kernel, options: Options) -> str | None:
    """The pointer that is named so or, when there is tiling data and no other parameter to take it, the last one."""
    pointers = [name for name, type in kernel.parameters if type.endswith("*")]
    named = [name for name in pointers if "tiling" in name.lower()]
    by_value = any(name not in pointers and name not in options.scalars for name, _ in kernel.parameters)
    found = named or (pointers if (options.tiling or options.tiling_file) and not by_value else [])
    return found[-1] if found else None


class _Binder:
    def __init__(self, execution: Execution, kernel: Kernel, bindings: Bindings) -> None:
        self.placed: dict[str, buffers.Placed] = {}
        self.made_up: list[MadeUpMemory] = []
        self.missing: list[str] = []
        self.fields = fields.Values({**bindings.tiling, **execution.options.scalars})
        self._machine, self._options, self._bindings = execution.machine, execution.options, bindings
        self._tiling = _tiling_parameter(kernel, execution.options)

    def bind(self, name: str, type: Type) -> Any:
        if isinstance(type, PointerType):
            self._compare_dtype(name, type.target)
            return self._pointer(name)
        if name in self._bindings.inputs or name in self._bindings.outputs:
            raise UsageError(f"'{name}' is a {type.name}, not a pointer", hint=f"give it with --arg {name}=VALUE")
        if isinstance(type, StructType):
            return type.read(fields.struct_bytes(type, self.fields, "--tiling", name + "."), 0)
        if (value := self.fields.take(name)) is None:
            self.missing.append(f"{name} ({type.name})")
            return None
        return fields.scalar(name, type, value)

    def _compare_dtype(self, name: str, element: Type | None) -> None:
        """Bytes may stand for anything, and an integer type for the bits of any other of its size."""
        array = self._bindings.inputs.get(name)
        if array is None or element is None or not element.is_number or 1 in (element.size, array.itemsize):
            return
        format = arrays.format_of(name, array)
        both_float = format.is_float and isinstance(element, FloatType)
        if element.size != format.size or (both_float and format.name != element.name):
            message = f"{name} points to {element.name}, but is given an array of {format.numpy_name}"
            self._machine.reporter.add(Diagnostic("warning", "usage-dtype", message))

    def _pointer(self, name: str) -> Pointer:
        machine, (inputs, outputs, _) = self._machine, self._bindings
        if name in self._options.scalars:
            raise UsageError(f"'{name}' is a pointer", hint=f"give it with --in {name}=FILE")
        if name in inputs:
            self.placed[name] = buffers.place_input(machine, name, inputs[name])
        if name in outputs:
            _, format, shape, _ = outputs[name]
            if format is None or shape is None:
                raise UsageError(
                    f"{name}: the output needs a dtype and a shape", hint=f"as in --out {name}=out.npy:float16:8x2048"
                )
            known = self.placed.get(name)
            self.placed[name] = (
                buffers.reuse(known, name, format, shape)
                if known
                else buffers.place_output(machine, name, format, shape)
            )
        if name in self.placed:
            return Pointer(self.placed[name].memory)
        if name == self._tiling:
            path = self._options.tiling_file
            if path and path.lower().endswith(".bin"):
                return Pointer(buffers.place_input(machine, name, arrays.load(name, path)).memory)
            return Pointer(fields.TilingData(self.fields))
        self.made_up.append(MadeUpMemory(machine, name, len(self.made_up)))
        for hook in machine.hooks.allocated:
            hook(self.made_up[-1], True)
        return Pointer(self.made_up[-1])
