"""Loaded kernels and operators. Each keeps its compiled code, and each call gets a fresh machine."""

from __future__ import annotations

import contextlib
import dataclasses
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from ascendc_emu.api.results import Result, conclude
from ascendc_emu.api.tensors import Out, is_tensor, output_option, to_numpy
from ascendc_emu.compiler.program import Program, Request
from ascendc_emu.diagnostics import UsageError
from ascendc_emu.launch import kernel, run
from ascendc_emu.launch.operator import arrays, commands, project
from ascendc_emu.launch.operator.package import Package
from ascendc_emu.launch.options import Options
from ascendc_emu.launch.outcome import Outcome
from ascendc_emu.launch.survey import survey
from ascendc_emu.machine.footprints import Array


@contextlib.contextmanager
def _loading(options: Options) -> Iterator[Outcome]:
    outcome = Outcome(options.strict)
    with outcome.guarding(options.timeout):
        yield outcome
    conclude(outcome)


def _by_name(owner: str, names: Sequence[str], values: Sequence[Any], named: Mapping[str, Any]) -> dict[str, Any]:
    if len(values) > len(names):
        raise UsageError(f"{owner} takes {len(names)} arguments ({', '.join(names)}), not {len(values)}")
    given = dict(zip(names, values, strict=False))
    for name in given.keys() & named.keys():
        raise UsageError(f"'{name}' is given twice")
    return {name: value for name, value in {**given, **named}.items() if value is not None}


def _declared_name(declaration: str) -> str:
    return str(re.findall(r"\w+", re.split(r"=|\[\w*\]", declaration)[0])[-1])


def _plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else value


class Kernel:
    """`kernel[blocks](x, y, z)` launches it. With no `[blocks]` it runs on one."""

    def __init__(self, options: Options) -> None:
        self._programs: dict[object, Program] = {}
        self._only: Program | None = None
        with _loading(options) as outcome:
            found = survey(run.bound(options)[0])
            stem = (options.kernel or "").partition("<")[0].rpartition("::")[2].strip()
            entries = [each for each in found.entries if stem in ("", each.name)]
            if len({each.name for each in entries}) != 1:
                names = ", ".join(each.name for each in found.entries) or "none"
                raise UsageError(f"choose one kernel with name=...; the kernels are: {names}")
            self.name: str = options.kernel or entries[0].name
            self.parameters: tuple[str, ...] = tuple(
                _declared_name(each) for each in entries[0].parameters if each not in ("", "void")
            )
            self._options = dataclasses.replace(options, kernel=self.name)
            self._request = run.bound(self._options)[0]
            # The arguments decide the DTYPE_ macros and an undeclared tiling struct, so such a kernel waits for them.
            if not any(word.startswith("DTYPE_") and word not in options.defines for word in found.words):
                with contextlib.suppress(UsageError):
                    self._only = kernel.compile_bound(self._request, outcome)

    def __repr__(self) -> str:
        return f"<Kernel {self.name}({', '.join(self.parameters)})>"

    def __getitem__(self, grid: int | tuple[int, int | Sequence[int]]) -> Callable[..., Result]:
        """A SIMT kernel takes `[blocks, threads]`."""
        return partial(self._launch, grid)

    def __call__(self, /, *arguments: Any, **named: Any) -> Result:
        """A pointer takes an array, which is changed in place, or an `Out`. Tiling data and structs take dicts."""
        return self._launch(1, *arguments, **named)

    def _launch(self, grid: Any, /, *arguments: Any, **named: Any) -> Result:
        outcome, stdout = Outcome(self._options.strict), io.BytesIO()
        outputs: dict[str, Array] = {}
        with outcome.guarding(self._options.timeout):
            blocks, *threads = np.hstack(grid if isinstance(grid, tuple) else [grid]).tolist()
            if len(threads) > 3 or not all(type(each) is int and each > 0 for each in (blocks, *threads)):
                raise UsageError(f"a launch takes a block count from 1, and perhaps threads, not {grid!r}")
            options = self._bind(_by_name(self.name, self.parameters, arguments, named))
            options = dataclasses.replace(options, blocks=blocks, threads=threads)
            request, bindings = kernel.with_bindings(self._request, options) if self._only else run.bound(options)
            if program := self._program(request, outcome):
                kernel.run(program, request.target, bindings, options, outcome, stdout)
            if outcome.status == "ok":
                outputs = _written_back(options.inputs, bindings.inputs, outcome.outputs)
        return Result(outcome, stdout.getvalue().decode(errors="replace"), outputs)

    def _bind(self, given: dict[str, Any]) -> Options:
        inputs, outputs, scalars, tiling = {}, {}, {}, dict[str, Any]()
        for name, value in given.items():
            if isinstance(value, Out):
                outputs[name] = output_option(value)
            elif is_tensor(value):
                inputs[name], outputs[name] = to_numpy(value), ""
            elif isinstance(value, Mapping):
                tiling |= {field: _plain(each) for field, each in value.items()}
            else:
                scalars[name] = _plain(value)
        for name in given.keys() - set(self.parameters):
            raise UsageError(f"{self.name} has no parameter '{name}'", hint=f"it has {', '.join(self.parameters)}")
        if missing := [name for name in self.parameters if name not in given and "workspace" not in name.lower()]:
            raise UsageError(f"no value for these parameters of {self.name}: {', '.join(missing)}")
        return dataclasses.replace(self._options, inputs=inputs, outputs=outputs, scalars=scalars, tiling=tiling)

    def _program(self, request: Request, outcome: Outcome) -> Program | None:
        if self._only:
            return self._only
        key = request.defines, request.texts
        if key not in self._programs and (program := kernel.compile_bound(request, outcome)):
            self._programs[key] = program
        return self._programs.get(key)


def _written_back(
    given: Mapping[str, Array], before: Mapping[str, Array], after: Mapping[str, Array]
) -> dict[str, Array]:
    """The outputs: what was allocated, and the caller's arrays that have changed."""
    changed = {
        name: array for name, array in after.items() if name not in given or array.tobytes() != before[name].tobytes()
    }
    for name in changed.keys() & given.keys():
        if not given[name].flags.writeable:
            raise UsageError(f"the kernel writes '{name}', but that array is read-only")
        given[name][...] = changed[name]
    return changed


class Operator:
    """`operator(x, y, alpha=2.0)` infers its outputs, runs its tiling function and launches its kernel."""

    def __init__(self, options: Options) -> None:
        self._options = options
        with _loading(options) as outcome:
            found = project.find(options.paths, options.target)
            if found is None:
                raise UsageError(f"no operator is defined in {', '.join(options.paths)}", hint="try load_kernel")
            self._operator = commands.only(Package(found, options, outcome), options)
            self.name: str = self._operator.name

    def __repr__(self) -> str:
        return f"<Operator {self.name}>"

    def __call__(self, /, *arguments: Any, **named: Any) -> Result:
        """Inputs, then attributes, by position or name. An `Out` under an output's name overrides its inference."""
        outcome, stdout, signature = Outcome(self._options.strict), io.BytesIO(), self._operator.signature
        with outcome.guarding(self._options.timeout):
            input_names = [each.name for each in signature.inputs]
            names = [*input_names, *(each.name for each in signature.attributes)]
            inputs, outputs, attributes = {}, {}, {}
            for name, value in _by_name(self.name, names, arguments, named).items():
                is_list = isinstance(value, list | tuple) and any(is_tensor(x) or isinstance(x, Out) for x in value)
                parts = {f"{name}.{at}": each for at, each in enumerate(value)} if is_list else {name: value}
                for key, each in parts.items():
                    if isinstance(each, Out):
                        outputs[key] = output_option(each)
                    elif name in input_names or is_tensor(each):
                        inputs[key] = to_numpy(each)
                    else:
                        attributes[key] = _plain(each)
            options = dataclasses.replace(self._options, inputs=inputs, outputs=outputs, attributes=attributes)
            arrays.call(self._operator, options, outcome, stdout)
        return Result(outcome, stdout.getvalue().decode(errors="replace"), outcome.outputs)
