"""An operator package: the installer that its build makes, and what that installs for a program to compile against."""

from __future__ import annotations

import contextlib
import itertools
import os
import platform
import shlex

from ascendc_emu.diagnostics import UsageError
from ascendc_emu.files import kinds
from ascendc_emu.launch.outcome import Outcome
from ascendc_emu.operators import aclnn, project
from ascendc_emu.operators.package import Package
from ascendc_emu.project.options import BuildOptions
from ascendc_emu.toolkit import records
from ascendc_emu.toolkit.driver import ascemu_command, write


def build(operators: records.Operators, headers: str, library: str, outcome: Outcome) -> None:
    """The operators' host code and the first build of each kernel are compiled, for their errors."""
    package = package_of(operators, outcome)
    for each in package.operators.values():
        row = each.signature.rows[0]
        for key in itertools.islice(each.kernels.declared_keys(row), 1):
            each.kernels.program(row, key, outcome)
    _write_headers(package, headers, outcome)
    write(library, records.encode([operators]), outcome)


def write_installer(operators: records.Operators, vendor: str, path: str, outcome: Outcome) -> None:
    """`{system}` in the path is filled in as by the vendor's build, as in `ubuntu_x86_64`."""
    system = platform.system().lower()
    with contextlib.suppress(OSError):
        system = platform.freedesktop_os_release()["ID"]
    path = path.replace("{system}", f"{system}_{platform.machine()}")
    script = f'#!/bin/sh\nexec {ascemu_command()} toolkit install {shlex.quote(vendor)} "$0" "$@"\n'
    write(path, os.fsencode(script) + records.encode([operators]), outcome, executable=True)


def install(vendor: str, installer: str, folder: str, outcome: Outcome) -> None:
    found = [each for each in records.read(installer) if isinstance(each, records.Operators)]
    home = os.path.join(os.path.abspath(folder), "vendors", vendor)
    for each in found:
        _write_headers(package_of(each, outcome), os.path.join(home, "op_api", "include"), outcome)
    write(os.path.join(home, "op_api", "lib", "libcust_opapi.so"), records.encode(found), outcome)
    script = kinds.GENERATED_MARK.replace(b"//", b"#") + os.fsencode(
        f"export ASCEND_CUSTOM_OPP_PATH={shlex.quote(home)}\n"
    )
    outcome.files.write(os.path.join(home, "bin", "set_env.bash"), script, kinds.GENERATED, "the installer")


def _write_headers(package: Package, folder: str, outcome: Outcome) -> None:
    for name, text in aclnn.headers(package).items():
        data = kinds.GENERATED_MARK + os.fsencode(text)
        outcome.files.write(os.path.join(folder, name), data, kinds.GENERATED, "the package")


def package_of(operators: records.Operators, outcome: Outcome, target: str | None = None, mode: str = "") -> Package:
    folder, target = operators.folder, target or operators.target
    found = project.find([folder], target) if os.path.isdir(folder) else None
    if found is None:
        raise UsageError(f"{folder} holds no op_host and op_kernel", hint="if it has moved, build and install it again")
    options = BuildOptions(
        target=target, defines=operators.defines, include_folders=operators.include_folders, mode=mode
    )
    return Package(found, options, outcome)
