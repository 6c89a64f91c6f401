"""Tries one input: first the tiling function alone, which is cheap, and then the whole run."""

from __future__ import annotations

import contextlib
import io
import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ascendc_emu.compiler.program import Program
from ascendc_emu.diagnostics import LimitExceeded, UsageError
from ascendc_emu.files import arrays, values
from ascendc_emu.hunt import space
from ascendc_emu.hunt.space import Options
from ascendc_emu.jobs import coverage, operator, reference, run
from ascendc_emu.jobs.job import Job
from ascendc_emu.jobs.kernel import KernelJob
from ascendc_emu.launch import attachments
from ascendc_emu.launch.device import Device
from ascendc_emu.launch.outcome import Outcome
from ascendc_emu.launch.time_limits import time_limit
from ascendc_emu.library.operator import dtypes
from ascendc_emu.library.operator.definition import DYNAMIC, OPTIONAL
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.instructions import Instruction
from ascendc_emu.machine.memory import Buffer
from ascendc_emu.machine.observer import Observer
from ascendc_emu.machine.scheduler import Launch
from ascendc_emu.operators import calls, project
from ascendc_emu.operators.package import Operator, Package
from ascendc_emu.operators.plan import Planner, Refused
from ascendc_emu.project.requests import basic_request
from ascendc_emu.project.survey import survey

MOST_INSTRUCTIONS = 40_000
MOST_SECONDS = 10.0
"""For one launch."""
PATIENCE = 300.0
"""Seconds for all of a trial, with its compiling, tiling and reference."""
_SMALL = 4096
"""On so few elements, a run that passes the time limit has hung."""
_RANKS = ("N", "MxN", "LxMxN", "KxLxMxN")
_KERNEL_DTYPES = ("float16", "float32")
_MOST_FIELDS = 64
_OF_OUTPUTS = ("golden-mismatch", "uninit-output")

PASSED, FAILED, REFUSED, TOO_LARGE, UNSUPPORTED = "passed", "failed", "refused", "too large", "unsupported"


class Tiling(NamedTuple):
    key: int | None
    blocks: int
    fields: tuple[int, ...]
    """Its data as 32-bit words, whatever their types; or a kernel's scalars."""


class Result(NamedTuple):
    verdict: str
    detail: str = ""
    """What tells one failure from another, or why the input did not run."""
    lines: dict[coverage.Line, int] = {}  # noqa: RUF012
    buffer_sizes: frozenset[int] = frozenset()


_TOO_LARGE = f"more than {MOST_INSTRUCTIONS} instructions"


class _Watch(attachments.Attachment, Observer):
    """Counts instructions, so that what is too large is the same on every machine. Compiling counts toward no limit."""

    def __init__(self) -> None:
        self.clock = contextlib.ExitStack()
        self.buffer_sizes: set[int] = set()
        self._left = MOST_INSTRUCTIONS

    def start(self, device: Device, program: Program) -> Sequence[Observer]:
        return [self]

    def launch_started(self, launch: Launch) -> None:
        self.clock.enter_context(time_limit(MOST_SECONDS, of_processor=True))

    def launch_finished(self, launch: Launch) -> None:
        self.clock.close()

    def buffer_created(self, core: Core, buffer: Buffer) -> None:
        self.buffer_sizes.add(buffer.stop - buffer.start)

    def instruction(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        self._left -= 1
        if self._left < 0:
            raise LimitExceeded(_TOO_LARGE)


class Subject:
    """The operator or the kernel, compiled once in each process."""

    def __init__(self, options: Options, outcome: Outcome) -> None:
        self._options = options
        job = run.prepared(_job(_without_data(options)), outcome)
        found = project.find(job.build.paths, job.build.target)
        self.operator: Operator | None = Package(found, job.build, outcome).only(job.build.kernel) if found else None
        self.target = found.target if found else basic_request(job.build).target
        self._job = job
        self._tiler: Device | None = None

    def forms(self) -> list[space.Form]:
        options = self._options
        if self.operator is None or options["inputs"]:
            return list(space.forms_of(options, self._dtypes(options)))
        inputs = self.operator.signature.inputs
        names = [each.name + ".0" * (each.option == DYNAMIC) for each in inputs if each.option != OPTIONAL]
        ranked = ({**options, "inputs": dict.fromkeys(names, f"random::{shape}")} for shape in _RANKS)
        return [form for each in ranked for form in space.forms_of(each, self._dtypes(each))]

    def _dtypes(self, options: Options) -> list[tuple[str, ...]]:
        searched = space.open_dtypes(options)
        if not searched:
            return [()]
        if self.operator is None:
            words = survey(KernelJob(self._job).request()).words
            if not any(word.startswith("DTYPE_") for word in words):
                hint = f"give it, as in --in {searched[0]}=random:float16:N"
                raise UsageError(f"{searched[0]}: the kernel uses no DTYPE_ macro, so its dtype is fixed", hint=hint)
            return [(each,) * len(searched) for each in _KERNEL_DTYPES]
        signature = self.operator.signature
        positions = {each.name: at for at, each in enumerate(signature.inputs)}
        given = calls.by_name(signature.inputs, {name: name for name in options["inputs"]}, "input")
        at = {written: positions[name.partition(".")[0]] for name, written in given.items()}
        wanted: list[int | None] = [None] * len(signature.parameters)
        for name, text in options["inputs"].items():
            if format := arrays.parse(name, ":".join(space.parts(text)[:2])).format:
                wanted[at[name]] = dtypes.NUMBERS[format]
        rows = ([dtypes.FORMATS.get(row[at[name]][0]) for name in searched] for row in signature.matching(wanted))
        usable = (row for row in rows if all(each and each.bits >= 8 for each in row))
        return list(dict.fromkeys(tuple(each.numpy_name for each in row if each) for row in usable))

    def declared_keys(self) -> set[int]:
        found = self.operator
        return {key for row in found.signature.rows for key in found.kernels.declared_keys(row)} if found else set()

    def tile(self, options: Options) -> Tiling | Result:
        """A result if the input need not, or cannot, be tiled further."""
        outcome = Outcome()
        with outcome.guarding(PATIENCE):
            job = _job(options)
            if self.operator is None:
                given = [values.parse_value(each) for each in (*job.data.scalars.values(), *job.data.tiling.values())]
                return Tiling(None, job.data.blocks or 1, tuple(each for each in given if isinstance(each, int)))
            try:
                return self._tiling(self.operator, job, outcome)
            except Refused as refusal:
                return Result(REFUSED, refusal.lines[-1].strip())
        self._tiler = None
        return _judged(outcome, is_small=True)

    def _tiling(self, found: Operator, job: Job, outcome: Outcome) -> Tiling:
        if self._tiler is None:
            self._tiler = Device(self.target, job.device, outcome, io.BytesIO())
        self._tiler.serve(outcome, io.BytesIO())
        inputs = {name: _stand_in(name, source) for name, source in job.data.inputs.items()}
        wanted = {name: calls.Wanted(each.format, each.shape) for name, each in job.data.outputs.items()}
        operands = calls.Arguments(found.signature, inputs, wanted).operands
        plan = Planner(found, self._tiler, operands, found.signature.attribute_values(job.data.attributes)).plan()
        data = bytes(plan.invocation.tiling.data[: plan.invocation.tiling_size // 4 * 4])
        words = np.frombuffer(data, np.uint32)[:_MOST_FIELDS]
        return Tiling(plan.invocation.key, plan.invocation.blocks, tuple(words.tolist()))

    def run(self, options: Options) -> Result:
        watch, lines, outcome = _Watch(), coverage.Coverage(), Outcome(self._job.strict, self._job.ignored)
        is_small = True
        with outcome.guarding(), watch.clock:
            job = _job(options, attachments=[watch, lines], timeout=options.get("timeout") or PATIENCE)
            is_small = all(np.prod(getattr(each, "shape", 0) or 0) < _SMALL for each in job.data.inputs.values())
            if self.operator is None:
                outcome = run.run(job, io.BytesIO())
            else:
                self._call(self.operator, job, outcome)
        lines.finish(outcome)
        return _judged(outcome, is_small)._replace(lines=dict(lines.counts), buffer_sizes=frozenset(watch.buffer_sizes))

    def _call(self, found: Operator, job: Job, outcome: Outcome) -> None:
        with outcome.guarding(job.timeout):
            job = reference.with_goldens(run.prepared(job, outcome), outcome, is_operator=True)
            operator.call(found, job, outcome, io.BytesIO())


def _without_data(options: Options) -> Options:
    return {**options, "inputs": {}, "outputs": {}, "tiling": {}, "blocks": None}


def _job(options: Options, **more: object) -> Job:
    """A trial writes no file."""
    outputs = {name: ":" + ":".join(space.parts(text)[1:]).rstrip(":") for name, text in options["outputs"].items()}
    return Job.of(**{**options, "outputs": outputs, "mode": coverage.MODE, **more})


def _stand_in(name: str, source: arrays.Source) -> Array:
    """A tiling function reads the values of small inputs only."""
    if isinstance(source, arrays.Spec) and source.format and source.shape and np.prod(source.shape) > _SMALL:
        return np.broadcast_to(np.zeros(1, source.format.dtype), source.shape)
    return arrays.load(name, source)


def _judged(outcome: Outcome, is_small: bool) -> Result:
    errors = [each for each in outcome.reporter.diagnostics if each.severity == "error"]
    limits = [each for each in errors if each.message == _TOO_LARGE or (each.category == "limit" and not is_small)]
    for error in itertools.filterfalse(limits.__contains__, errors):
        if error.category in ("usage", "unsupported"):
            return Result(REFUSED if error.category == "usage" else UNSUPPORTED, error.message)
        # A wrong output is placed at a store nearby, which may be another one for another input.
        return Result(FAILED, error.code if error.code in _OF_OUTPUTS else f"{error.code} at {error.location}")
    if limits:
        return Result(TOO_LARGE, limits[0].message)
    return Result(REFUSED, outcome.summary[-1].strip()) if outcome.reporter.failed else Result(PASSED)
