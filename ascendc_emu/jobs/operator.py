"""`run` and `check` for an operator project."""

from __future__ import annotations

from collections.abc import Iterator
from typing import BinaryIO

from ascendc_emu.compiler.program import Request
from ascendc_emu.diagnostics import UsageError
from ascendc_emu.files import arrays
from ascendc_emu.jobs import outputs
from ascendc_emu.jobs.job import Job, unused
from ascendc_emu.launch.outcome import Outcome
from ascendc_emu.operators import auto_sync, calls
from ascendc_emu.operators.package import Operator, Package
from ascendc_emu.operators.plan import allowed_rows
from ascendc_emu.operators.project import Project
from ascendc_emu.operators.signature import Row, Signature
from ascendc_emu.project import compiling
from ascendc_emu.project.compiling import require


def run(project: Project, job: Job, outcome: Outcome, stdout: BinaryIO) -> None:
    if project.programs and not job.build.kernel:
        from ascendc_emu.jobs.aclnn import Caller

        Caller(project, job, outcome).run(stdout)
    else:
        call(Package(project, job.build, outcome).only(job.build.kernel), job, outcome, stdout)


def _arguments(signature: Signature, job: Job) -> calls.Arguments:
    sources = calls.by_name(signature.inputs, job.data.inputs, "input")
    inputs = {name: arrays.load(name, source, job.device.seed or 0) for name, source in sources.items()}
    specs = calls.by_name(signature.outputs, job.data.outputs, "output")
    wanted = {name: calls.Wanted(spec.format, spec.shape) for name, spec in specs.items()}
    for name, source in calls.by_name(signature.outputs, job.data.goldens, "output").items():
        known = wanted.setdefault(name, calls.Wanted())
        if known.format or arrays.says_dtype(source):
            wanted[name] = known._replace(like=arrays.load_golden(name, source, known.format))
    return calls.Arguments(signature, inputs, wanted)


def call(operator: Operator, job: Job, outcome: Outcome, stdout: BinaryIO) -> None:
    """Every output is left in `outcome.outputs`."""
    data, signature, package = job.data, operator.signature, operator.package
    if data.scalars or data.tiling or data.tiling_file or job.build.tiling_key is not None:
        raise UsageError(
            "--arg, --tiling and --tiling-key are for a kernel without its host side, but this is an operator",
            hint="give attributes with --attr, or name only the kernel's file",
        )
    outcome.reporter.extend(
        unused("this is an operator", {"--threads": data.threads, "what follows --": data.arguments})
    )
    given = _arguments(signature, job)
    if job.device.auto_sync and auto_sync.is_turned_off(package.project, operator.name):
        job = job.without_auto_sync()
        outcome.summary.append(f"the build of {operator.name} turns off the compiler's automatic flags")
    device = job.start(package.project.target, package.host, outcome, stdout)
    outputs.follow_writers(device, data.goldens)
    if results := calls.call(operator, device, given, data.attributes):
        sources = calls.by_name(signature.outputs, data.goldens, "output")
        goldens = {name: arrays.load_golden(name, source, results[name].format) for name, source in sources.items()}
        outputs.conclude(results, goldens, job.tolerance, outcome)
        names = calls.by_name(signature.outputs, {written: written for written in data.outputs}, "output")
        outputs.save(data.outputs, {written: outcome.outputs[name] for name, written in names.items()}, outcome)


def _builds(operator: Operator, job: Job) -> Iterator[tuple[Row, int]]:
    """Every row of dtypes that the options allow, with one of its keys, and every key, with one of its rows."""
    seen: set[int] = set()
    for row in allowed_rows(operator.signature, _arguments(operator.signature, job).operands):
        keys = [key for key in operator.kernels.declared_keys(row) if job.build.tiling_key in (None, key)]
        yield from ((row, key) for key in [key for key in keys if key not in seen] or keys[:1])
        seen.update(keys)


def check(project: Project, job: Job, outcome: Outcome) -> None:
    if not project.programs:
        _check_package(Package(project, job.build, outcome), job, outcome)
        return
    from ascendc_emu.jobs.aclnn import Caller

    caller = Caller(project, job, outcome)
    if caller.package:
        _check_package(caller.package, job, outcome)
    outcome.reporter.extend(require(caller.request(), outcome).unsupported)


def _check_package(package: Package, job: Job, outcome: Outcome) -> None:
    outcome.reporter.extend(package.host.unsupported)
    for operator in package.named(job.build.kernel):
        compiling.check(list(operator.kernels.requests(_builds(operator, job))), outcome)


def request(project: Project, job: Job, outcome: Outcome, host: bool) -> Request:
    """For `transpile`: the host files, or the first build of the kernel."""
    package = Package(project, job.build, outcome)
    if host:
        return package.request
    operator = package.only(job.build.kernel)
    for row, key in _builds(operator, job):
        return operator.kernels.request(row, key, outcome)
    raise UsageError(f"{operator.name} is built for no such tiling key")
