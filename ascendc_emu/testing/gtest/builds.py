"""What a test file is compiled with, and what its scratch folder holds."""

from __future__ import annotations

import dataclasses
import os
import re
from typing import NamedTuple

from ascendc_emu.compiler.archive import contents
from ascendc_emu.compiler.program import Request
from ascendc_emu.frontend.outline import outline
from ascendc_emu.operators import repository
from ascendc_emu.operators.project import Project, find
from ascendc_emu.project.options import BuildOptions
from ascendc_emu.project.requests import basic_request, request_for
from ascendc_emu.targets import DEFAULT_TARGET, find_target
from ascendc_emu.testing.gtest import cmake, hosts, kernels
from ascendc_emu.testing.gtest.layout import Layout, layout_of

_ROOT_MARKS = ("CMakeLists.txt", "README.md")
"""A repository's helpers find its root by these."""
_NAMED_OPERATOR = re.compile(rb"(\w[\w/]*)/tests/ut/")


class TestBuild(NamedTuple):
    request: Request
    copies: tuple[tuple[str, str], ...]
    """Each a file or a folder of the user's, and its place in the scratch folder."""
    folder: str
    """The place in the scratch folder where the tests start."""
    inputs: int | None = None
    """For the test of an operator's kernel, how many inputs the operator has."""


def _project(layout: Layout, chip: str | None) -> Project:
    """An operator may have no sources of its own, when another's register its functions."""
    if any(os.path.isdir(os.path.join(layout.operator, side)) for side in ("op_host", "op_kernel")):
        found = find([layout.operator], chip)
        assert found is not None
        return found
    target = find_target(chip) if chip else DEFAULT_TARGET
    return Project((), (), (), (), (), repository.around(layout.operator), target)


def _host_build(layout: Layout, options: BuildOptions) -> TestBuild:
    project = _project(layout, options.target or layout.chip)
    given = request_for([layout.test, *hosts.tested_sources(layout, project)], project.target, options)
    return TestBuild(hosts.with_host(given, layout, project), ((os.path.dirname(layout.test), "."),), ".")


def _kernel_copies(layout: Layout) -> tuple[tuple[str, str], ...]:
    """The scratch folder stands for the repository. A test may take its data from another operator's tests."""
    named = [os.fsdecode(each) for each in _NAMED_OPERATOR.findall(contents(layout.test))]
    places = [os.path.relpath(layout.operator, layout.root), *(os.path.join(each, "tests") for each in named)]
    pairs = ((os.path.join(layout.root, place), place) for place in dict.fromkeys([*places, *_ROOT_MARKS]))
    return tuple(pair for pair in pairs if os.path.exists(pair[0]))


def _kernel_build(layout: Layout, options: BuildOptions) -> TestBuild:
    declared = cmake.declarations(layout)
    chips = (target.name for each in declared for target in each.targets)
    project = _project(layout, options.target or layout.chip or next(chips, None))
    fitting = [each for each in declared if each.is_for(project.target)] or declared or [cmake.Declaration()]
    request = kernels.request(layout, project, fitting[0], options)
    inputs = max((len(outline(path).arguments("Input")) for path in project.host), default=0)
    return TestBuild(request, (*_kernel_copies(layout), *cmake.copies(layout)), cmake.KERNEL_FOLDER, inputs)


def is_built(path: str, chip: str | None) -> bool:
    """Whether the repository's build for this chip takes the test. With no chip, each test has its own."""
    layout = layout_of(path)
    if layout is None or chip is None:
        return True
    target = find_target(chip)
    if layout.chip and find_target(layout.chip).arch != target.arch:
        return False
    declared = cmake.declarations(layout) if layout.family == "op_kernel" else []
    return not declared or any(each.is_for(target) for each in declared)


def build_of(path: str, options: BuildOptions) -> TestBuild:
    layout = layout_of(path)
    if layout:
        return (_kernel_build if layout.family == "op_kernel" else _host_build)(layout, options)
    own = dataclasses.replace(options, paths=[path], defines={**kernels.CPU_BUILD, **options.defines})
    return TestBuild(basic_request(own), ((os.path.dirname(path), "."),), ".")
