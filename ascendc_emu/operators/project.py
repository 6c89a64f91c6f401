"""Finds an operator project's files, and tells the host's from the kernels'."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ascendc_emu.diagnostics import Location, Unsupported, UsageError
from ascendc_emu.files.folders import walk
from ascendc_emu.frontend.outline import Outline, outline
from ascendc_emu.operators import repository
from ascendc_emu.operators.repository import Repository
from ascendc_emu.project.requests import SOURCE_SUFFIXES, source_files
from ascendc_emu.targets import DEFAULT_TARGET, Target, find_target, lookup_target

_FOLDERS = ("op_host", "op_kernel")
_ARCH_FOLDER = re.compile(r"arch\d\d")
_ARCH_FOLDERS = {
    1001: ("arch10", "arch20", "arch22", "arch32"),
    2002: ("arch20", "arch31", "arch22", "arch32"),
    2201: ("arch22", "arch32"),
    3002: ("arch30", "arch22", "arch32"),
    3510: ("arch35",),
}
"""An architecture takes the first of its folders that an operator has."""
_OTHER_LAYERS = frozenset(
    {"aclOpExecutor", "aclTensor", "OpExecuteContext", "ExeResGenerationContext", "IMPLEMT_INFERFUNC"}
)
"""What only a hand-written aclnn layer or the graph engine's part names. No run of the operator goes through those."""
_OWN_LAYER = frozenset({"OP_ADD", "TilingContext", "InferShapeContext"})


class Project(NamedTuple):
    host: tuple[str, ...]
    kernels: tuple[str, ...]
    """Those for the target's architecture come first."""
    programs: tuple[str, ...]
    """The sources of a program that calls the operator."""
    host_folders: tuple[str, ...]
    kernel_folders: tuple[str, ...]
    """The project's own include folders. As in the vendor's build, a kernel does not see the host's."""
    repository: Repository
    target: Target
    homes: tuple[str, ...] = ()
    """The operators' folders. One may hold nothing but a hand-written aclnn layer."""


def _below(folder: str) -> Iterator[str]:
    for parent, _, files in walk(folder, "op_api", "test", "tests"):
        yield from (os.path.join(parent, name) for name in files if name[0] != ".")


def _operator_folders(path: str) -> list[str]:
    if os.path.basename(path) in _FOLDERS and os.path.isdir(path):
        return [path]
    return [os.path.join(path, name) for name in _FOLDERS if os.path.isdir(os.path.join(path, name))]


def _side(path: str) -> str:
    return next((part for part in reversed(path.split(os.sep)) if part in _FOLDERS), "")


def _arch_folder(path: str) -> str:
    inner = path.rpartition(os.sep + _side(path) + os.sep)[2].split(os.sep)[:-1] if _side(path) else []
    return next(filter(_ARCH_FOLDER.fullmatch, inner), "")


def _for_target(paths: Sequence[str], target: Target) -> list[str]:
    """Leave out the folders of other architectures."""
    present = set(map(_arch_folder, paths))
    own = next((name for name in _ARCH_FOLDERS[target.arch] if name in present), "")
    return [path for path in paths if _arch_folder(path) in ("", own) and not _is_for_another_chip(path, target)]


def _is_for_another_chip(path: str, target: Target) -> bool:
    """A few operators name a folder for a chip, as in `op_host/ascend910b`."""
    folder = os.path.dirname(path)
    chip = os.path.basename(os.path.dirname(folder)) in _FOLDERS and lookup_target(os.path.basename(folder))
    return bool(chip and chip.arch != target.arch)


def _roots(folders: Sequence[str], outlines: Iterable[Outline]) -> Iterator[str]:
    """A repository's build lets an operator name its own headers by their path from the repository's root."""
    names = {name for each in outlines for name in each.includes}
    for prefix in sorted(
        {name[: name.index(side) + len(side)] for name in names for side in _FOLDERS if f"/{side}/" in name}
    ):
        yield from (folder[: -len(prefix) - 1] for folder in folders if folder.endswith(os.sep + prefix))


def _registers(found: Outline) -> bool:
    return any(word in ("OP_ADD", "gert") or word.startswith("IMPL_OP") for word in found.words)


def _has_tiling(found: Outline) -> bool:
    return not found.words.keys().isdisjoint(("IMPL_OP_OPTILING", "SetTiling"))


def _refuse_communication(outlines: Mapping[str, Outline]) -> None:
    for path, found in outlines.items():
        if "HcclGroup" in found.words:
            message = "this operator communicates between devices, and HCCL is not modelled"
            raise Unsupported(message, Location(path, found.words["HcclGroup"], 1), code="unsupported-api")


def _host_files(own: Mapping[str, Outline], around: Repository, target: Target) -> list[str]:
    """The rest of the repository's host files are linked only if these need them."""
    names = [name for found in own.values() for name in found.arguments("OP_ADD")]
    paths = [
        path
        for path, found in own.items()
        if _OTHER_LAYERS.isdisjoint(found.words) or not _OWN_LAYER.isdisjoint(found.words)
    ]
    chosen = _for_target(paths, target) + _for_target(list(repository.registering(around, names)), target)
    return chosen if any(_has_tiling(outline(path)) for path in chosen) else list(dict.fromkeys(chosen + paths))


def find(paths: Sequence[str], target: str | None) -> Project | None:
    """None if the paths hold no operator."""
    if "" in paths:
        raise UsageError("a path is empty", hint="the current folder is '.'")
    paths = list(map(os.path.abspath, paths))
    folders = [folder for path in paths for folder in _operator_folders(path)]
    layers = [path for path in paths if os.path.isdir(os.path.join(path, "op_api"))]
    homes = tuple(dict.fromkeys([*map(os.path.dirname, folders), *layers]))
    listed = source_files([path for path in paths if not _operator_folders(path) and path not in layers])
    inside = [path for folder in folders for path in _below(folder)]
    outlines = {path: outline(path) for path in [*listed, *inside] if path in listed or path.endswith(SOURCE_SUFFIXES)}
    if not homes and not any("OP_ADD" in each.words for each in outlines.values()):
        return None
    _refuse_communication(outlines)
    configs = (lookup_target(name) for each in outlines.values() for name in each.arguments("AddConfig"))
    chosen = find_target(target) if target else next(filter(None, configs), DEFAULT_TARGET)
    sources = [path for path in outlines if path.endswith(SOURCE_SUFFIXES)]
    kernels = [
        path
        for path in sources
        if (path in inside and _side(path) == "op_kernel") or "__global__" in outlines[path].words
    ]
    others = [path for path in sources if path not in kernels or "OP_ADD" in outlines[path].words]
    has_main = any("main" in outlines[path].functions for path in others if path in listed)
    programs = [path for path in others if has_main and path in listed and not _registers(outlines[path])]
    around = repository.around(homes[0]) if homes else Repository()
    host = _host_files({path: outlines[path] for path in others if path not in programs}, around, chosen)
    searched = [
        *(path for side in _FOLDERS for path in _for_target([each for each in inside if _side(each) == side], chosen))
    ]
    searched += [path for path in listed if path not in programs]
    own = [*folders, *map(os.path.dirname, searched)]
    outer = [*map(os.path.dirname, folders), *_roots(folders, outlines.values())]
    fitting = _for_target(kernels, chosen)
    return Project(
        tuple(host),
        tuple(sorted(kernels, key=lambda path: (path not in fitting, not _arch_folder(path)))),
        tuple(programs),
        tuple(dict.fromkeys([*own, *outer])),
        tuple(dict.fromkeys([*(each for each in own if _side(each) != "op_host"), *outer])),
        around,
        chosen,
        homes,
    )
