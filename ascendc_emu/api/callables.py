"""Loaded kernels and operators. Each keeps its compiled code."""

from __future__ import annotations

import contextlib
import dataclasses
import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from ascendc_emu.api.devices import Device
from ascendc_emu.api.results import Result, conclude
from ascendc_emu.api.tensors import Out, is_tensor, layout_of, to_numpy
from ascendc_emu.compiler.program import Program
from ascendc_emu.diagnostics import UsageError
from ascendc_emu.files.arrays import format_of
from ascendc_emu.files.values import dotted
from ascendc_emu.jobs.job import Job
from ascendc_emu.launch import tensors
from ascendc_emu.launch.arguments import Arguments, Binding, parameter_names
from ascendc_emu.launch.outcome import Outcome
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.formats import Format
from ascendc_emu.machine.unwritten import MAY_BE_WORK_BUFFER
from ascendc_emu.operators import auto_sync, calls, project
from ascendc_emu.operators.package import Package
from ascendc_emu.project import kernels
from ascendc_emu.project.survey import survey


@contextlib.contextmanager
def _loading(job: Job) -> Iterator[Outcome]:
    outcome = Outcome(job.strict, job.ignored)
    with outcome.guarding(job.timeout):
        yield outcome
    conclude(outcome)


def _by_name(owner: str, names: Sequence[str], values: Sequence[Any], named: Mapping[str, Any]) -> dict[str, Any]:
    if len(values) > len(names):
        raise UsageError(f"{owner} takes {len(names)} arguments ({', '.join(names)}), not {len(values)}")
    given = dict(zip(names, values, strict=False))
    for name in given.keys() & named.keys():
        raise UsageError(f"'{name}' is given twice")
    return {name: value for name, value in {**given, **named}.items() if value is not None}


def _plain(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else value


class Kernel:
    """`kernel[blocks](x, y, z)` launches it. With no `[blocks]` it runs on one."""

    def __init__(self, job: Job, device: Device | None) -> None:
        self._job, self._device = job, device
        self._programs: dict[object, Program] = {}
        self._only: Program | None = None
        with _loading(job) as outcome:
            found = survey(kernels.request_of(job.build, {}, {}))
            stem = (job.build.kernel or "").partition("<")[0].rpartition("::")[2].strip()
            entries = [each for each in found.entries if stem in ("", each.name)]
            if len({each.name for each in entries}) != 1:
                names = ", ".join(each.name for each in found.entries) or "none"
                raise UsageError(f"choose one kernel with name=...; the kernels are: {names}")
            self.name: str = job.build.kernel or entries[0].name
            self.parameters: tuple[str, ...] = tuple(parameter_names(entries[0].names))
            self._build = dataclasses.replace(job.build, kernel=self.name)
            request = kernels.request_of(self._build, {}, {})
            self._target = request.target
            # The arguments decide the DTYPE_ macros and an undeclared tiling struct, so such a kernel waits for them.
            if not any(word.startswith("DTYPE_") and word not in job.build.defines for word in found.words):
                with contextlib.suppress(UsageError):
                    self._only = kernels.compile_kernel(request, outcome)

    def __repr__(self) -> str:
        return f"<Kernel {self.name}({', '.join(self.parameters)})>"

    def __getitem__(self, grid: int | tuple[int, int | Sequence[int]]) -> Callable[..., Result]:
        """A SIMT kernel takes `[blocks, threads]`."""
        return partial(self._launch, grid)

    def __call__(self, /, *arguments: Any, **named: Any) -> Result:
        """A pointer takes an array, which is changed in place, or an `Out`. Tiling data and structs take dicts."""
        return self._launch(1, *arguments, **named)

    def _launch(self, grid: Any, /, *arguments: Any, **named: Any) -> Result:
        outcome, stdout = Outcome(self._job.strict, self._job.ignored), io.BytesIO()
        outputs: dict[str, Array] = {}
        with outcome.guarding(self._job.timeout):
            blocks, *threads = np.hstack(grid if isinstance(grid, tuple) else [grid]).tolist()
            if len(threads) > 3 or not all(type(each) is int and each > 0 for each in (blocks, *threads)):
                raise UsageError(f"a launch takes a block count from 1, and perhaps threads, not {grid!r}")
            outputs = self._run(self._named(arguments, named), blocks, threads, outcome, stdout)
        return Result(outcome, stdout.getvalue().decode(errors="replace"), outputs)

    def _named(self, arguments: Sequence[Any], named: Mapping[str, Any]) -> dict[str, Any]:
        given = _by_name(self.name, self.parameters, arguments, named)
        for name in given.keys() - set(self.parameters):
            raise UsageError(f"{self.name} has no parameter '{name}'", hint=f"it has {', '.join(self.parameters)}")
        if missing := [name for name in self.parameters if name not in given and "workspace" not in name.lower()]:
            raise UsageError(f"no value for these parameters of {self.name}: {', '.join(missing)}")
        return given

    def _run(
        self, given: dict[str, Any], blocks: int, threads: list[int], outcome: Outcome, stdout: io.BytesIO
    ) -> dict[str, Array]:
        """Gives the outputs: what was allocated, and the caller's arrays that have changed."""
        arrays, layouts, scalars, tiling = {}, {}, {}, dict[str, Any]()
        for name, value in given.items():
            if isinstance(value, Out):
                layouts[name] = layout_of(name, value)
            elif is_tensor(value):
                arrays[name] = to_numpy(value)
            elif isinstance(value, Mapping):
                tiling |= {field: _plain(each) for field, each in dotted(value)}
            else:
                scalars[name] = _plain(value)
        formats = {name: format for name, (format, _) in layouts.items()}
        program = self._program(
            formats | {name: format_of(name, each) for name, each in arrays.items()}, tiling, outcome
        )
        if program is None:
            return {}
        device = (self._device or Device())._serving(self._target, self._job.device, outcome, stdout)
        inputs = tensors.bind(device, arrays)
        fresh = {name: tensors.allocate(device, name, *layout).declared_output() for name, layout in layouts.items()}
        for tensor in fresh.values():
            tensor.memory.state[MAY_BE_WORK_BUFFER] = True
        arguments = Arguments(inputs, fresh, scalars, tiling)
        Binding(device, program, kernels.only_kernel(program), arguments).launch(blocks, threads)
        bound = inputs | fresh
        outcome.outputs = {name: bound[name].result() for name in given if name in bound}
        changed = _write_back(arrays, inputs) if outcome.status == "ok" else []
        return {name: array for name, array in outcome.outputs.items() if name in fresh or name in changed}

    def _program(self, formats: dict[str, Format], tiling: dict[str, Any], outcome: Outcome) -> Program | None:
        if self._only:
            return self._only
        request = kernels.request_of(self._build, formats, tiling)
        key = request.defines, request.texts
        if key not in self._programs and (program := kernels.compile_kernel(request, outcome)):
            self._programs[key] = program
        return self._programs.get(key)


def _write_back(arrays: Mapping[str, Array], bound: Mapping[str, tensors.Tensor]) -> list[str]:
    """Gives the names of those that the kernel has changed."""
    changed = [name for name, tensor in bound.items() if tensor.differs_from(arrays[name])]
    for name in changed:
        if not arrays[name].flags.writeable:
            raise UsageError(f"the kernel writes '{name}', but that array is read-only")
        for other, tensor in bound.items():
            if tensor.memory is not bound[name].memory and np.shares_memory(arrays[name], arrays[other]):
                message = f"the kernel writes '{name}', which overlaps '{other}', and they are not both contiguous"
                raise UsageError(message, hint="a kernel takes plain addresses; pass a copy of one of them")
    for name in changed:
        arrays[name][...] = bound[name].array
    return changed


class Operator:
    """`operator(x, y, alpha=2.0)` infers its outputs, runs its tiling function and launches its kernel."""

    def __init__(self, job: Job, device: Device | None) -> None:
        self._job, self._device = job, device
        with _loading(job) as outcome:
            found = project.find(job.build.paths, job.build.target)
            if found is None:
                raise UsageError(f"no operator is defined in {', '.join(job.build.paths)}", hint="try load_kernel")
            self._target = found.target
            self._operator = Package(found, job.build, outcome).only(job.build.kernel)
            self.name: str = self._operator.name
            if device is None and auto_sync.is_turned_off(found, self.name):
                self._job = job.without_auto_sync()

    def __repr__(self) -> str:
        return f"<Operator {self.name}>"

    def __call__(self, /, *arguments: Any, **named: Any) -> Result:
        """Inputs, then attributes, by position or name. An `Out` under an output's name overrides its inference."""
        job, signature = self._job, self._operator.signature
        outcome, stdout = Outcome(job.strict, job.ignored), io.BytesIO()
        with outcome.guarding(job.timeout):
            input_names = [each.name for each in signature.inputs]
            names = [*input_names, *(each.name for each in signature.attributes)]
            inputs, outputs, attributes = {}, {}, {}
            for name, value in _by_name(self.name, names, arguments, named).items():
                is_list = isinstance(value, list | tuple) and any(is_tensor(x) or isinstance(x, Out) for x in value)
                parts = {f"{name}.{at}": each for at, each in enumerate(value)} if is_list else {name: value}
                for key, each in parts.items():
                    if isinstance(each, Out):
                        outputs[key] = calls.Wanted(*layout_of(key, each))
                    elif name in input_names or is_tensor(each):
                        inputs[key] = to_numpy(each)
                    else:
                        attributes[key] = _plain(each)
            device = (self._device or Device())._serving(self._target, job.device, outcome, stdout)
            results = calls.call(self._operator, device, calls.Arguments(signature, inputs, outputs), attributes)
            outcome.outputs = {name: tensor.result() for name, tensor in results.items()}
        return Result(outcome, stdout.getvalue().decode(errors="replace"), outcome.outputs)
