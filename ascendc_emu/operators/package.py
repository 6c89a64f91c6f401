"""An operator project, compiled once. Each call then loads it on its device."""

from __future__ import annotations

import io
import os
from collections.abc import Sequence
from functools import cached_property

from ascendc_emu.compiler.program import Request
from ascendc_emu.diagnostics import Diagnostic, UsageError
from ascendc_emu.launch.device import Device
from ascendc_emu.launch.outcome import Outcome
from ascendc_emu.library.operator.definition import Definition, Registry
from ascendc_emu.library.operator.tiling_data import TilingClasses
from ascendc_emu.library.session import Session
from ascendc_emu.operators.kernels import KernelBuilder, snake_case
from ascendc_emu.operators.project import Project
from ascendc_emu.operators.repository import is_left_out, library_headers, library_sources
from ascendc_emu.operators.signature import Signature
from ascendc_emu.project.compiling import compiled, require
from ascendc_emu.project.options import BuildOptions
from ascendc_emu.project.requests import request_for


class Operator:
    def __init__(self, package: Package, definition: Definition, classes: TilingClasses) -> None:
        self.package = package
        self.name = definition.name
        self.signature = Signature(definition, package.project.target)
        self._classes = classes

    @cached_property
    def kernels(self) -> KernelBuilder:
        project, given = self.package.project, self.package.given
        request = given._replace(
            sources=project.kernels,
            include_folders=(*given.include_folders, *project.kernel_folders),
            last_folders=(
                *project.repository.kernel_folders,
                *project.repository.folders,
                *library_headers(given.include_folders),
            ),
            neighbours=project.repository.neighbours,
        )
        return KernelBuilder(request, self.signature, self._classes, project.host_folders)


class Package:
    def __init__(self, project: Project, options: BuildOptions, outcome: Outcome) -> None:
        self.project = project
        self.given = request_for(project.host, project.target, options, project.kernels + project.programs)._replace(
            kernel=None
        )
        """What the options alone say."""
        around = project.repository
        own = tuple(each for each in project.host_folders if os.path.basename(each) == "op_host")
        self.request = self.given._replace(
            include_folders=(*self.given.include_folders, *project.host_folders, *around.folders),
            defines=(*around.host_macros, *self.given.defines),
            last_folders=around.host_folders,
            archive=(*own, *around.archive, *library_sources(self.given.include_folders)),
            exports=(),
        )
        none = UsageError(
            "no source defines an operator with OP_ADD", hint="to run a kernel without its host side, name its file"
        )
        if not project.host:
            raise none
        self.request = self._without_broken_extras(self.request, outcome)
        self.host = require(self.request, outcome)
        session = Session(project.target, outcome.reporter, io.BytesIO())
        self.host.images["host"].load(session)
        definitions = [each for each in session.state(Registry).values() if each.location]
        if not definitions:
            raise none
        self.operators = {each.name: Operator(self, each, session.state(TilingClasses)) for each in definitions}
        for each in definitions:
            if each.location and project.target.family not in each.configs:
                message = f"{each.name} has no AddConfig for {project.target.family}, so it would not be built for it"
                outcome.reporter.add(Diagnostic("note", "compile-warning", message, each.location))

    def _without_broken_extras(self, request: Request, outcome: Outcome) -> Request:
        """A file that the repository's build leaves out is taken for its shape inference, but only if it compiles."""
        extras = list(filter(is_left_out, request.sources))
        found = compiled(request, outcome).diagnostics if extras else []
        broken = {
            each.location.file: each
            for each in reversed(found)
            if each.severity == "error" and each.location.file in extras
        }
        for error in broken.values():
            message = f"the repository's build leaves this file out, and so does ascemu: {error.message}"
            outcome.reporter.add(Diagnostic("warning", "compile-warning", message, error.location))
        return request._replace(sources=tuple(each for each in request.sources if each not in broken))

    def named(self, name: str | None) -> Sequence[Operator]:
        """Every operator, or the one with this type or kernel name."""
        found = [each for each in self.operators.values() if name in (None, each.name, snake_case(each.name))]
        if not found:
            raise UsageError(f"there is no operator named '{name}'", hint=f"there is {', '.join(self.operators)}")
        return found

    def only(self, name: str | None) -> Operator:
        first, *others = self.named(name)
        if others:
            names = ", ".join(self.operators)
            raise UsageError(f"there are several operators: {names}", hint="choose one with --kernel NAME")
        return first

    def load(self, device: Device) -> Registry:
        """The definitions whose functions run on this device."""
        device.module(self.host, "host")
        return device.session.state(Registry)
