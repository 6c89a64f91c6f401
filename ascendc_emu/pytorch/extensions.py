"""Builds a binding with its kernels, and makes it a module."""

from __future__ import annotations

import dataclasses
import importlib.abc
import importlib.machinery
import os
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from types import ModuleType

from ascendc_emu.compiler.program import Request
from ascendc_emu.diagnostics import Diagnostic, UsageError
from ascendc_emu.files import kinds
from ascendc_emu.files.folders import walk
from ascendc_emu.frontend.outline import outline
from ascendc_emu.library.torch_api.bridge import Host
from ascendc_emu.operators import project
from ascendc_emu.operators.package import Package
from ascendc_emu.project import build_headers
from ascendc_emu.project.compiling import require
from ascendc_emu.project.options import BuildOptions
from ascendc_emu.project.requests import SOURCE_SUFFIXES, request_for, source_files
from ascendc_emu.pytorch.bridge import Bridge
from ascendc_emu.pytorch.context import current
from ascendc_emu.toolkit import records
from ascendc_emu.toolkit.linking import link

_HELPERS = ("pytorch_npu_helper.hpp", "op_api_common.h")
"""Projects' own copies of the header with EXEC_NPU_CMD, which finds its functions with dlopen."""


class Extensions(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def __init__(self) -> None:
        self.declared: dict[str, BuildOptions] = {}
        """What each module is built from, when it is first imported or loaded."""
        self._bridge = Bridge()
        self._loaded: dict[str, ModuleType] = {}
        current().device.session.state(Host).ask = self._bridge

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        """One that was declared, or a shared library that was built under `ascemu env`."""
        if name in self.declared:
            return importlib.machinery.ModuleSpec(name, self)
        found = importlib.machinery.PathFinder.find_spec(name, path)
        if found and isinstance(found.loader, importlib.machinery.ExtensionFileLoader) and _is_ours(found.loader.path):
            return importlib.machinery.ModuleSpec(name, self, origin=found.origin)
        return None

    def create_module(self, spec: importlib.machinery.ModuleSpec) -> ModuleType:
        return self.module(spec.name, spec.origin)

    def exec_module(self, module: ModuleType) -> None:
        """It is whole when it is made."""

    def load_library(self, path: str) -> bool:
        """Whether it is one of these: `libNAME.so` stands for the module NAME."""
        stem = os.path.basename(path).removeprefix("lib").partition(".")[0]
        name = next((each for each in self.declared if stem in each.split(".")), None)
        if name or (os.path.isfile(path) and _is_ours(path)):
            self.module(name or stem, None if name else path)
            return True
        return False

    def module(self, name: str, library: str | None = None) -> ModuleType:
        key = os.path.realpath(library) if library else name
        if key not in self._loaded:
            self._bridge.module = ModuleType(name)
            current().guarded(partial(self._load, name, library))
            self._bridge.finish_loading()
            self._loaded[key] = self._bridge.module
        return self._loaded[key]

    def _load(self, name: str, library: str | None) -> None:
        """As with a shared library, a function that is defined nowhere matters only when it is called."""
        device = current().device
        request = self._linked(library) if library else self._request(name)
        program = require(request._replace(exports=()), device.outcome, tolerated=("compile-link",))
        if undefined := [each for each in program.diagnostics if each.code == "compile-link"]:
            first, more = undefined[0], f", and {len(undefined) - 1} more like it" * (len(undefined) > 1)
            device.outcome.reporter.add(Diagnostic("warning", first.code, first.message + more, first.location))
        device.module(program, "host")

    def _linked(self, library: str) -> Request:
        request, _, packages = link(records.read(library), current().job.build.target)
        for each in packages:
            self._add_operators(each.folder, BuildOptions(defines=each.defines, include_folders=each.include_folders))
        if request.target.arch != current().target.arch:
            hint = f"give --arch {request.target.arch}, under `ascemu env` in ASCEMU_OPTIONS"
            raise UsageError(f"{library} is built for {request.target.arch}, and the device is another", hint=hint)
        return request._replace(target=current().target)

    def _request(self, name: str) -> Request:
        options, files = self.declared[name], list[str]()
        for path in map(os.path.abspath, options.paths):
            files += self._below(path, options) if os.path.isdir(path) else source_files([path])
        folders = list(dict.fromkeys([*map(os.path.abspath, options.include_folders), *map(os.path.dirname, files)]))
        defines: Mapping[str, str] = {"TORCH_EXTENSION_NAME": name.rpartition(".")[2], **options.defines}
        sources = [
            path for path in files if path.endswith(SOURCE_SUFFIXES) or path in map(os.path.abspath, options.paths)
        ]
        own = dataclasses.replace(options, defines=defines, include_folders=folders)
        request = build_headers.supplied(request_for(sources, current().target, own))
        helpers = [path for folder in folders for each in _HELPERS for path in _named_below(folder, each)]
        return request._replace(texts=(*request.texts, *((path, '#include "torch_api/all.h"') for path in helpers)))

    def _below(self, top: str, options: BuildOptions) -> Iterator[str]:
        """Every file at any depth, but for those of operator projects."""
        for folder, inner, names in walk(top, "test", "tests", "third_party"):
            if "op_host" in inner and self._add_operators(folder, options):
                inner[:] = [each for each in inner if each not in ("op_host", "op_kernel", "framework", "cmake")]
            yield from (os.path.join(folder, each) for each in names)

    def _add_operators(self, folder: str, options: BuildOptions) -> bool:
        host = (os.path.join(at, each) for at, _, names in os.walk(os.path.join(folder, "op_host")) for each in names)
        names = [name for path in host if path.endswith(SOURCE_SUFFIXES) for name in outline(path).arguments("OP_ADD")]

        def build() -> Package:
            found = project.find([folder], current().target.name)
            assert found is not None
            return Package(found, options, current().device.outcome)

        self._bridge.operators.add(names, build)
        return bool(names)


def _named_below(folder: str, name: str) -> list[str]:
    """In the folder, or one level down."""
    inner = [each.path for each in os.scandir(folder) if each.is_dir()] if os.path.isdir(folder) else []
    return list(filter(os.path.isfile, (os.path.join(each, name) for each in [folder, *inner])))


def _is_ours(path: str) -> bool:
    with open(path, "rb") as file:
        return file.read(len(kinds.RECORD_MARK)) == kinds.RECORD_MARK
