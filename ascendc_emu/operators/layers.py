"""Finds the hand-written aclnn layers of a checkout: their headers, their sources, and the operators that they launch."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from ascendc_emu.compiler.archive import contents
from ascendc_emu.compiler.program import Request
from ascendc_emu.frontend.outline import outline
from ascendc_emu.operators.kernels import snake_case
from ascendc_emu.operators.project import Project
from ascendc_emu.project.requests import SOURCE_SUFFIXES
from ascendc_emu.targets import lookup_target

_NO_LAYERS = re.compile(
    r"\..*|(cmake-)?build([-_].*)?|tests?|examples|op_kernel.*|op_graph|framework|docs|config|stub|scripts|third_party"
)
_OPTIONAL = "experimental"
"""The build takes the operators of this folder only when it is asked to. They are namesakes of the others."""
_FOLDERS = ("common/inc", "common/inc/op_api", "common/inc/external", "common/stub/op_api", "")
"""What the build lets a layer include, below the repository's root."""
_MACROS = (("OP_LOG_LIBOPAPI_ONLY", "1"),)
_INSTALLED = frozenset({"cast", "contiguous", "pad", "reshape", "slice", "transdata", "transpose"})
"""The sources behind aclnn_kernels/. Any operator but theirs links with the toolkit's build of them."""
_INSTALLED_FILES = os.path.join(os.path.dirname(__file__), "installed")
"""For a checkout that lacks them. The headers are not among the shipped ones, whose functions no source can define."""
_CHIPS_OF_FOLDERS = {"arch20": "ascend310p", "arch22": "ascend910b", "arch35": "ascend950"}


def _stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def _files(root: str, with_optional: bool = True) -> Iterator[str]:
    for parent, folders, files in os.walk(root):
        kept = (name for name in folders if not _NO_LAYERS.fullmatch(name) and (with_optional or name != _OPTIONAL))
        folders[:] = sorted(kept, key=lambda name: (name == _OPTIONAL, name))
        yield from (os.path.join(parent, name) for name in sorted(files) if name.endswith((".h", *SOURCE_SUFFIXES)))


def _is_of_a_layer(path: str) -> bool:
    """Older operators keep theirs in op_host. An aclnn header anywhere else is left from a build."""
    *folders, name = path.split(os.sep)
    return "op_api" in folders[-3:] or (folders[-1] == "op_host" and name.startswith("aclnn_"))


def chips_of(definition: str) -> list[str]:
    return [found.family for name in outline(definition).arguments("AddConfig") if (found := lookup_target(name))]


class Checkout:
    """Nothing outside the operator's own folder is looked at until it is needed."""

    def __init__(self, project: Project) -> None:
        self.project = project
        inside = tuple(home + os.sep for home in project.homes)
        above = (each for each in project.repository.host_folders if inside and inside[0].startswith(each + os.sep))
        self._root = min(above, key=len, default="")
        self._inside = inside
        self.own = [
            path
            for home in project.homes
            for path in _files(home)
            if _is_of_a_layer(path)
            or (
                os.path.dirname(path).endswith("op_host")
                and path not in project.host
                and b"aclOpExecutor" in contents(path)
            )
        ]
        """The headers and sources of the operator's own layer."""

    @cached_property
    def _others(self) -> list[str]:
        if not self._root:
            return []
        is_optional = _OPTIONAL in self._inside[0][len(self._root) :].split(os.sep)
        return [path for path in _files(self._root, is_optional) if not path.startswith(self._inside)]

    @cached_property
    def _layers(self) -> list[str]:
        return list(filter(_is_of_a_layer, self._others))

    def header(self, name: str, own_only: bool) -> str | None:
        """The layer's header that an installed toolkit would have under this name."""
        paths = self.own if own_only else self._layers
        return next((path for path in paths if os.path.basename(path) == os.path.basename(name)), None)

    def linked(self, request: Request, headers: dict[str, str]) -> Request:
        """The program with the layers. `headers` has the path of each that it includes by an installed name."""
        called = {word for path in request.sources for word in outline(path).words if word.endswith("GetWorkspaceSize")}
        own = [path for path in self.own if path.endswith(SOURCE_SUFFIXES) and path not in request.sources]
        others = [path for path in self._layers if path.endswith(SOURCE_SUFFIXES) and _stem(path) not in _INSTALLED]
        common = [os.path.join(self._root, name) for name in _FOLDERS] if self._root else []
        folders = [*map(os.path.dirname, [*self.own, *headers.values()]), *filter(os.path.isdir, common)]
        around = self.project.repository
        last = [*self.project.host_folders, *around.folders, *map(os.path.dirname, self._layers)]
        return request._replace(
            sources=(*request.sources, *(path for path in own if not called.isdisjoint(outline(path).functions))),
            include_folders=tuple(dict.fromkeys([*request.include_folders, *map(os.path.normpath, folders)])),
            last_folders=tuple(dict.fromkeys([*last, _INSTALLED_FILES])),
            defines=(*around.host_macros, *_MACROS, *request.defines),
            texts=(*request.texts, *(_forwarder(*each) for each in headers.items() if os.path.dirname(each[0]))),
            archive=(*own, *others, _INSTALLED_FILES),
        )

    def definitions(self, name: str, near: str) -> list[str]:
        """The other operators' files that define one of this name, the nearest first."""
        named = (path for path in self._others if _stem(path).endswith("_def") or _stem(path) == snake_case(name))
        found = [
            path for path in named if name.encode() in contents(path) and name in outline(path).arguments("OP_ADD")
        ]
        return sorted(found, key=lambda path: -len(os.path.commonpath([path, os.path.abspath(near)])))

    def chip(self) -> str | None:
        """For a program that is given none: that of its folder, else for a bare layer one that its operators have."""
        folders = (os.path.basename(os.path.dirname(path)) for path in self.project.programs)
        if named := next(filter(None, map(_CHIPS_OF_FOLDERS.get, folders)), None):
            return named
        if any(map(chips_of, self.project.host)):
            return None
        included = {_stem(name) for path in self.own for name in outline(path).includes} - _INSTALLED
        used = [path for path in self._others if _stem(path).removesuffix("_def") in included and "_def." in path]
        counts = Counter(chip for path in used for chip in dict.fromkeys(chips_of(path)))
        return max(counts, key=counts.__getitem__, default=None)


def _forwarder(name: str, path: str) -> tuple[str, str]:
    """A text that stands where `name` leads from the header's own folder."""
    upward = "../" * name.count("/")
    return os.path.join(os.path.dirname(path), name), f'#include "{upward}{os.path.basename(path)}"\n'


def installed_names(sources: Sequence[str]) -> list[str]:
    """The headers of operators that a program includes as the toolkit or a package installs them."""
    names = (name for path in sources for name in outline(path).includes)
    return [
        name
        for name in names
        if re.fullmatch(r"(aclnn(op)?/(level2/)?)?acl\w+\.h", name) and _stem(name) not in ("aclnn_base", "acl_meta")
    ]
