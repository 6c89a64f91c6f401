"""What the build of the surrounding repository gives to each of its operators.

The vendor's operator repositories, and those that copy their build, link all host files into one library, and copy each
`op_kernel` folder to one place under its operator's name. The names below are those that their CMake files use.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ascendc_emu.compiler.archive import contents, host_sources
from ascendc_emu.frontend.outline import outline

_COMMON = ("common/inc", "common/include", "src/common/inc", "utils/inc")
"""A folder that has one of these is a repository, or a group of operators in one."""
_FOR_HOST = (
    "common/inc/op_host",
    "common/inc/op_api",
    "common/include/external",
    "common/stub/op_tiling",
    "common",
    "3rd",
)
_FOR_KERNELS = ("common/include/kernel", "utils/inc/kernel", "common/op_kernel", "common")
_AS_NEIGHBOURS = (("inc", "common/inc/op_kernel"), *(("common", each) for each in _FOR_KERNELS))


_HOST_MACROS = (
    ("OPS_UTILS_LOG_SUB_MOD_NAME", '"OP_TILING"'),
    ("OPS_UTILS_LOG_PACKAGE_TYPE", '""'),
    ("LOG_CPP", "1"),
    ("BUILD_OPEN_PROJECT", "1"),
    ("DISABLE_COMPILE_V1", "1"),
)


class Repository(NamedTuple):
    folders: tuple[str, ...] = ()
    """The common headers, which come before the shipped ones."""
    host_folders: tuple[str, ...] = ()
    kernel_folders: tuple[str, ...] = ()
    """Like `host_folders`, searched last."""
    neighbours: tuple[tuple[str, str], ...] = ()
    archive: tuple[str, ...] = ()
    """Both as in a `Request`."""
    other_hosts: tuple[str, ...] = ()
    """The `op_host` folders of the operators beside this one."""
    host_macros: tuple[tuple[str, str], ...] = ()


def _existing(folders: Iterable[str], names: Sequence[str]) -> list[str]:
    return [path for folder in folders for name in names if os.path.isdir(path := os.path.join(folder, name))]


def _inside(folders: Iterable[str]) -> Iterator[str]:
    for folder in folders:
        try:
            yield from sorted(each.path for each in os.scandir(folder) if each.name[0] != "." and each.is_dir())
        except OSError:
            continue


def _ancestors(folder: str) -> list[str]:
    """Up to the root of the repository. A folder with common headers counts above the nearest only if it has a build."""
    above, count = list[str](), 0
    while not os.path.exists(os.path.join(folder, ".git")) and folder != (folder := os.path.dirname(folder)):
        above.append(folder)
        if _existing([folder], _COMMON) and (not count or os.path.isfile(os.path.join(folder, "CMakeLists.txt"))):
            count = len(above)
    return above[:count]


def around(operator: str) -> Repository:
    above = _ancestors(operator)
    if not above:
        return Repository()
    root, siblings = above[-1], [each for each in _inside(above[:1]) if each != operator]
    has_build = os.path.isfile(os.path.join(root, "CMakeLists.txt"))
    others = [*siblings, *(_inside([*siblings, *_inside(above[1:])]) if has_build else ())]
    kernels = _existing(dict.fromkeys([operator, *others]), ["op_kernel"])
    neighbours = [(name, path) for name, inner in _AS_NEIGHBOURS for path in _existing(above, [inner])]
    neighbours += [(os.path.basename(os.path.dirname(path)), path) for path in kernels]
    hosts = _existing(siblings, ["op_host"])
    return Repository(
        tuple(_existing(above, _COMMON)),
        (*above, *_existing(above, _FOR_HOST), *hosts),
        (*_existing(above, _FOR_KERNELS), *above, *_existing(siblings, ["op_kernel"])),
        tuple(neighbours),
        (root,) if has_build else (*hosts, *_existing(above, ["common"])),
        tuple(hosts),
        _HOST_MACROS,
    )


def registering(repository: Repository, names: Sequence[str]) -> Iterator[str]:
    """Other operators' sources that register a function or a tiling class for an operator with one of these names."""
    # Only to spare the lexer most files.
    likely = re.compile(rb'\(\s*"?(%s)"?\s*[,)]' % b"|".join(re.escape(name.encode()) for name in names))
    for folder in repository.other_hosts if names else ():
        uses = {
            path: [macro for macro, argument in outline(path).calls if argument in names]
            for path in host_sources(folder)
            if likely.search(contents(path))
        }
        if not any("OP_ADD" in macros for macros in uses.values()):  # Else it is another operator of the same name.
            for path, macros in uses.items():
                if any(macro.startswith("IMPL_OP") or "REGISTER" in macro for macro in macros):
                    yield path


def is_left_out(path: str) -> bool:
    """Whether the build skips this host file: it takes some by their names, and those that a CMake file lists."""
    folder, name = os.path.split(path)
    listed = contents(os.path.join(folder, "CMakeLists.txt"))
    is_taken = any(part in name for part in ("_def", "_tiling", "_infershape")) or os.fsencode(name) in listed
    return b"add_modules_sources" in listed and not is_taken


def library_sources(include_folders: Sequence[str]) -> list[str]:
    """The host half of ATVOSS lies beside the folder with its headers."""
    return _existing(map(os.path.dirname, include_folders), ["src/op_common"])


def library_headers(include_folders: Sequence[str]) -> list[str]:
    """So do the other kernel headers of its repository, which CANN installs."""
    return _existing(map(os.path.dirname, include_folders), ["include/op_common"])
