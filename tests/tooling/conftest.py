import os
import signal
import sys
from importlib.metadata import entry_points
from pathlib import Path

import pytest

import ascendc_emu


@pytest.fixture(autouse=True)
def interruptible():
    """A job that a script starts with & ignores Ctrl-C, and so would its children."""
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, handler)


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty current folder, outside any CI system."""
    monkeypatch.chdir(tmp_path)
    for name in ("GITHUB_ACTIONS", "GITHUB_WORKSPACE"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


@pytest.fixture
def shell(here, tmp_path_factory, monkeypatch):
    """As `here`, and child processes find this checkout's `ascemu` and this Python."""
    commands = tmp_path_factory.mktemp("bin")
    for name, arguments in (("python", ""), ("ascemu", "-m ascendc_emu"), ("pytest", "-m pytest")):
        (commands / name).write_text(f'#!/bin/sh\nexec "{sys.executable}" {arguments} "$@"\n')
        (commands / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(commands), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", str(Path(ascendc_emu.__file__).parent.parent))
    if not any(each.value.startswith("ascendc_emu") for each in entry_points(group="pytest11")):
        monkeypatch.setenv("PYTEST_PLUGINS", "ascendc_emu.testing.plugin")
    return here
