"""What an operator's CMake files say of its kernel tests. Variables are followed; conditions are taken to hold."""

from __future__ import annotations

import itertools
import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from ascendc_emu.compiler.archive import contents
from ascendc_emu.targets import Target, lookup_target
from ascendc_emu.testing.gtest.layout import Layout

_BUILD = "build"
KERNEL_FOLDER = os.path.join(_BUILD, "tests", "ut", "op_kernel")
"""Where kernel tests start, from the repository's root."""
_TOKEN = re.compile(r'#\[\[.*?\]\]|#[^\n]*|"(?:\\.|[^"\\])*"|[()]|[^\s()#"]+', re.DOTALL)
_VARIABLE = re.compile(r"\$\{(\w+)\}")
_KEYWORDS = ("OP_NAME", "SOC_VERSION", "OTHER_COMPILE_OPTIONS", "TILING_SRC_FILES", "UT_SRC_FILES")
_APT_ARCH = 3510
"""An operator with two kernel files has `_apt` in the name of the one for this architecture, and in that of its test."""


class Declaration(NamedTuple):
    """One `AddOpTestCase` or `AddOpsTestCase`."""

    name: str = ""
    targets: tuple[Target, ...] = ()
    flags: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()

    def values(self, flag: str) -> list[str]:
        """Of a flag such as `-D`, joined to its value or not."""
        pairs = zip(self.flags, (*self.flags[1:], ""), strict=False)
        return [word.removeprefix(flag) or following for word, following in pairs if word.startswith(flag)]

    def is_for(self, target: Target) -> bool:
        return any(each.arch == target.arch for each in self.targets)


def _commands(folder: str, root: str) -> Iterator[tuple[str, list[str]]]:
    """Each name in lower case, with its arguments."""
    variables = {"CMAKE_CURRENT_SOURCE_DIR": folder, "CMAKE_CURRENT_LIST_DIR": folder}
    variables |= {"PROJECT_SOURCE_DIR": root, "CMAKE_SOURCE_DIR": root, "CMAKE_BINARY_DIR": _BUILD}
    name, arguments, depth = "", list[str](), 0
    for token in _TOKEN.findall(os.fsdecode(contents(os.path.join(folder, "CMakeLists.txt")))):
        if token in "()":
            depth += 1 if token == "(" else -1
            if not depth:
                if name == "set" and arguments:
                    variables[arguments[0]] = ";".join(arguments[1:])
                yield name, arguments
        elif token[0] == "#":
            continue
        elif not depth:
            name, arguments = token.lower(), []
        else:
            text = _VARIABLE.sub(lambda found: variables.get(found[1], ""), token)
            arguments += [re.sub(r"\\(.)", r"\1", text[1:-1])] if token[0] == '"' else filter(None, text.split(";"))


def _declaration(name: str, chips: str, flags: str, sources: list[str]) -> Declaration:
    targets = filter(None, map(lookup_target, chips.split(";")))
    return Declaration(name, tuple(targets), tuple(flags.replace(";", " ").split()), tuple(sources))


def _declarations(layout: Layout) -> Iterator[Declaration]:
    for folder in dict.fromkeys([os.path.dirname(layout.test), layout.folder, layout.operator]):
        for command, arguments in _commands(folder, layout.root):
            if command == "addoptestcase" and arguments:
                is_named = lookup_target(arguments[0].partition(";")[0]) is None
                name, chips, flags, *_ = *([] if is_named else [layout.name]), *arguments, "", ""
                yield _declaration(name, chips, flags, [])
            elif command == "addopstestcase":
                given: dict[str, list[str]] = {keyword: [] for keyword in _KEYWORDS}
                current = list[str]()
                for argument in arguments:
                    if argument in given:
                        current = given[argument]
                    else:
                        current.append(argument)
                name, chips, flags = (";".join(given[keyword]) for keyword in _KEYWORDS[:3])
                sources = [os.path.normpath(os.path.join(folder, each)) for each in given["UT_SRC_FILES"]]
                yield _declaration(name, chips, flags, sources)


def declarations(layout: Layout) -> list[Declaration]:
    """Those that fit the test's file best: they list it, or else have the longest name that it starts with."""

    def fit(each: Declaration) -> tuple[bool, int]:
        is_namesake = os.path.basename(layout.test).startswith(f"test_{each.name}")
        return layout.test in each.sources, len(each.name) if is_namesake else 0

    found = list(_declarations(layout))
    best = max(map(fit, found), default=None)
    found = [each for each in found if fit(each) == best]
    if "_apt" not in os.path.basename(layout.test):
        return found
    narrowed = (each._replace(targets=tuple(t for t in each.targets if t.arch == _APT_ARCH)) for each in found)
    return [each for each in narrowed if each.targets] or found


def copies(layout: Layout) -> Iterator[tuple[str, str]]:
    """Each file that a custom command copies to where the tests start, with its place there."""
    for command, arguments in _commands(layout.folder, layout.root):
        if command.startswith("add_custom_") and "copy" in arguments:
            words = list(itertools.takewhile(lambda word: not word.isupper(), arguments[arguments.index("copy") :]))
            if os.path.normpath(words[-1]) == KERNEL_FOLDER:
                for file in filter(os.path.isfile, words[1:-1]):
                    yield file, os.path.join(KERNEL_FOLDER, os.path.basename(file))
