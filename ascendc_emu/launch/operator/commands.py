"""`run` and `check` for an operator project."""

from __future__ import annotations

from collections.abc import Iterator
from typing import BinaryIO

from ascendc_emu.compiler.program import Request
from ascendc_emu.diagnostics import UsageError
from ascendc_emu.launch.execution import require
from ascendc_emu.launch.operator import arrays
from ascendc_emu.launch.operator.package import Operator, Package
from ascendc_emu.launch.operator.plan import allowed_rows
from ascendc_emu.launch.operator.project import Project
from ascendc_emu.launch.operator.signature import Row
from ascendc_emu.launch.options import Options
from ascendc_emu.launch.outcome import Outcome


def only(package: Package, options: Options) -> Operator:
    first, *others = package.named(options.kernel)
    if others:
        names = ", ".join(package.operators)
        raise UsageError(f"there are several operators: {names}", hint="choose one with --kernel NAME")
    return first


def run(project: Project, options: Options, outcome: Outcome, stdout: BinaryIO) -> None:
    package = Package(project, options, outcome)
    if project.programs and not options.kernel:
        from ascendc_emu.launch.operator import aclnn

        aclnn.run(package, options, outcome, stdout)
    else:
        arrays.call(only(package, options), options, outcome, stdout)


def _builds(operator: Operator, options: Options) -> Iterator[tuple[Row, int]]:
    """Every row of dtypes that the options allow, with one of its keys, and every key, with one of its rows."""
    seen: set[int] = set()
    for row in allowed_rows(operator.signature, arrays.Arguments(operator.signature, options).operands):
        keys = [key for key in operator.kernels.declared_keys(row) if options.tiling_key in (None, key)]
        yield from ((row, key) for key in [key for key in keys if key not in seen] or keys[:1])
        seen.update(keys)


def check(project: Project, options: Options, outcome: Outcome) -> None:
    package = Package(project, options, outcome)
    outcome.reporter.extend(package.host.unsupported)
    for operator in package.named(options.kernel):
        for row, key in _builds(operator, options):
            outcome.reporter.extend(operator.kernels.program(row, key, outcome).unsupported)
    if project.programs:
        from ascendc_emu.launch.operator import aclnn

        outcome.reporter.extend(require(aclnn.request(package), outcome).unsupported)


def request(project: Project, options: Options, outcome: Outcome, host: bool) -> Request:
    """For `transpile`: the host files, or the first build of the kernel."""
    package = Package(project, options, outcome)
    if host:
        return package.request
    operator = only(package, options)
    for row, key in _builds(operator, options):
        return operator.kernels.variant(row, key).applied(operator.kernels.source(row).request)
    raise UsageError(f"{operator.name} is built for no such tiling key")
