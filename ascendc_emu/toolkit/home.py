"""The folder that `ASCEND_HOME_PATH` names, and the environment that leads to it."""

from __future__ import annotations

import os
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from ascendc_emu import cache
from ascendc_emu.diagnostics import UsageError
from ascendc_emu.targets.chips import TARGETS

_CMAKE = Path(__file__).with_name("cmake")
_COMPILERS = ("bisheng", "ccec", "c++", "g++", "cc", "gcc")
_HOME_VARIABLES = (
    "ASCEND_HOME_PATH",
    "ASCEND_HOME_DIR",
    "ASCEND_TOOLKIT_HOME",
    "ASCEND_INSTALL_PATH",
    "ASCEND_AICPU_PATH",
    "DDK_PATH",
)
_PLACES = {
    "lib64/cmake/ASC/ASCConfig.cmake": "asc.cmake",
    "lib64/cmake/AICPU/AICPUConfig.cmake": "aicpu.cmake",
    "compiler/tikcpp/ascendc_kernel_cmake/ascendc.cmake": "libraries.cmake",
    "tools/tikcpp/ascendc_kernel_cmake/ascendc.cmake": "libraries.cmake",
    "tools/tikicpulib/lib/cmake/tikicpulib-config.cmake": "cpu_debug.cmake",
    "lib64/cmake/tikicpulib/tikicpulib-config.cmake": "cpu_debug.cmake",
}
"""Where builds look for each of the CMake files."""
_PRESET_PARSER = "tools/tikcpp/ascendc_kernel_cmake/fwk_modules/util/preset_parse.py"


def prepare() -> Path:
    """It is made once for each installation of ascemu, and installed operator packages stay in it."""
    identity = ascii([sys.executable, cache.PACKAGE, _files(Path())])
    home = Path(cache.folder(), "toolkits", cache.digest(identity.encode())[:12]).absolute()
    if not home.is_dir():
        try:
            _create(home)
        except OSError as error:
            hint = "set ASCEMU_CACHE_DIR to a folder that can be written"
            raise UsageError(f"cannot make {home}: {error.strerror}", hint=hint) from None
    return home


def environment(home: Path) -> dict[str, str]:
    own = _variables(home)
    paths = _search_paths(home)
    own |= {name: os.pathsep.join(filter(None, [str(path), os.environ.get(name)])) for name, path in paths.items()}
    return {**os.environ, **own}


def _search_paths(home: Path) -> dict[str, Path]:
    return {"PATH": home / "bin", "CMAKE_PREFIX_PATH": home / "lib64" / "cmake", "PYTHONPATH": home / "python"}


def _variables(home: Path) -> dict[str, str]:
    return dict.fromkeys(_HOME_VARIABLES, str(home)) | {
        "ASCEND_OPP_PATH": str(home / "opp"),
        "CMAKE_TOOLCHAIN_FILE": str(home / "toolchain.cmake"),
        "CC": str(home / "bin" / "gcc"),
        "CXX": str(home / "bin" / "g++"),
    }


def _files(home: Path) -> dict[str, str]:
    python = shlex.join([sys.executable, "-m", "ascendc_emu"])
    exports = "".join(f"export {name}={shlex.quote(value)}\n" for name, value in _variables(home).items())
    for name, path in _search_paths(home).items():
        exports += f'export {name}={shlex.quote(str(path))}"${{{name}:+:${name}}}"\n'
    chips = " ".join(each.name.removeprefix("ascend") for each in TARGETS)
    settings = f"set(ASCEMU_CMAKE [==[{_CMAKE.as_posix()}]==])\nset(ASCEMU_HOME [==[{home.as_posix()}]==])\n"
    settings += f"set(ASCEMU_CHIPS {chips})\n"
    places = {**_PLACES, "toolchain.cmake": "toolchain.cmake"}
    return {
        **{f"bin/{name}": f'#!/bin/sh\nexec {python} toolkit compile -- "$@"\n' for name in _COMPILERS},
        "python/torch_npu.py": "from ascendc_emu.cli.python import adopt\n\nadopt()\n",
        _PRESET_PARSER: Path(__file__).with_name("preset_parse.py").read_text(),
        "bin/ascemu": f'#!/bin/sh\nexec {python} "$@"\n',
        **dict.fromkeys(("set_env.sh", "bin/setenv.bash"), exports),
        **{place: f'{settings}include("${{ASCEMU_CMAKE}}/{name}")\n' for place, name in places.items()},
    }


def _create(home: Path) -> None:
    """It appears whole, and another process may be making it too."""
    home.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    partial = Path(tempfile.mkdtemp(dir=home.parent))
    try:
        for folder in ("include", "opp/vendors"):
            (partial / folder).mkdir(parents=True)
        for name, text in _files(home).items():
            (partial / name).parent.mkdir(parents=True, exist_ok=True)
            (partial / name).write_bytes(os.fsencode(text))
            (partial / name).chmod(0o755 if text.startswith("#!") else 0o644)
        partial.rename(home)
    except OSError:
        if not home.is_dir():
            raise
    finally:
        shutil.rmtree(partial, ignore_errors=True)
