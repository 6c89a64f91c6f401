"""`run` and `check` for a program that calls operators through aclnn, be the functions generated or written by hand."""

from __future__ import annotations

from typing import BinaryIO

from ascendc_emu.compiler.program import Request
from ascendc_emu.frontend.outline import outline
from ascendc_emu.jobs import program
from ascendc_emu.jobs.job import Job
from ascendc_emu.launch.outcome import Outcome
from ascendc_emu.library.opdev.objects import Operators
from ascendc_emu.library.operator.context import Running
from ascendc_emu.operators import aclnn
from ascendc_emu.operators.dispatch import Dispatcher
from ascendc_emu.operators.layers import Checkout, installed_names
from ascendc_emu.operators.package import Package
from ascendc_emu.operators.project import Project, find
from ascendc_emu.project.compiling import require
from ascendc_emu.project.requests import request_for, with_headers

_MOST_LOGGED = 8


class Caller:
    def __init__(self, project: Project, job: Job, outcome: Outcome) -> None:
        self._job, self._outcome = job, outcome
        self._checkout = Checkout(project)
        chip = None if job.build.target else self._checkout.chip()
        if chip and chip != project.target.family:
            project = find(job.build.paths, chip) or project
            self._checkout = Checkout(project)
        self.project = project
        is_bare = self._checkout.own and not any("OP_ADD" in outline(path).words for path in project.host)
        self.package = None if is_bare else Package(project, job.build, outcome)
        """None if the folder holds a layer alone."""

    def request(self) -> Request:
        """A header is the operator's own, else the generated one, else that of another operator's layer."""
        project, checkout = self.project, self._checkout
        request = request_for(project.programs, project.target, self._job.build)._replace(kernel=None)
        names = installed_names(project.programs)
        generated = aclnn.headers(self.package, names) if self.package else {}
        found = {name: checkout.header(name, own_only=True) for name in names}
        found |= {name: checkout.header(name, False) for name in names if not found[name] and name not in generated}
        by_hand = {name: path for name, path in found.items() if path}
        if checkout.own or by_hand:
            request = checkout.linked(request, by_hand)
        if self.package:
            words = {word for path in checkout.own for word in outline(path).words}
            request = aclnn.with_inner_functions(request, self.package, words)
        return with_headers(request, generated)

    def run(self, stdout: BinaryIO) -> None:
        job, outcome = self._job, self._outcome
        compiled = require(self.request(), outcome)
        device = job.start(self.project.target, compiled, outcome, stdout)
        if self.package:
            aclnn.provide(self.package, device)
        Dispatcher(self._checkout, self.package, job.build, device).provide()
        try:
            program.run(job, device, compiled)
        finally:
            if built_in := device.session.state(Operators).built_in:
                outcome.summary.append(f"ascemu computed these of the toolkit's operations: {', '.join(built_in)}")
            logged = dict.fromkeys(
                f"  {each.location}: {each.message}" for each in device.session.state(Running).errors
            )
            outcome.summary += ["the aclnn layer logged these errors:"] * bool(logged) + list(logged)[:_MOST_LOGGED]
