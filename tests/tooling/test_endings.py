"""A full disk, Ctrl-C or a time limit leaves no half-written file and no process behind."""

import os
import resource
import shlex
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from tests.tooling.project import KERNELS, REFERENCE, write_project

RUN = "ascemu run twice.asc --blocks 4 --in x=random:float32:256 --arg length=256 --arg flaw=0 "
WAITING = "import os, time\nopen(os.environ['MARK'], 'w').close()\ntime.sleep(600)\n"


@pytest.fixture
def project(shell, monkeypatch, tmp_path_factory):
    write_project(shell, 'source = "twice.asc"\nexpect.golden.y = "y.npy"\noutputs.y.shape = 256\nmatrix.seed = [0, 1]')
    (shell / "data.txt").write_text("1" * 4096)
    (shell / "test_a.cpp").write_text("#include <gtest/gtest.h>\nTEST(A, b) {}")
    (shell / "main.cpp").write_text("int main() {}")
    monkeypatch.setenv("TMPDIR", str(tmp_path_factory.mktemp("scratch")))
    monkeypatch.setenv("MARK", str(shell / "started"))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # Under a limit on size, Python leaves its bytecode cut short.
    return shell


def files():
    return {path for top in (".", os.environ["TMPDIR"]) for path in Path(top).rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        RUN + "--out y=y.npy:float32:256",
        RUN + "--out y=y.bin:float32:256",
        RUN + "--report r.json",
        RUN + "--coverage lines.info",
        RUN + "--profile profile",
        "ascemu test --update",
        "ascemu test --junit junit.xml",
        "ascemu test test_a.cpp",
        "ascemu hunt twice.asc --in x=random:float32:N --size N=8..64/8 --arg length=N --arg flaw=0 -j 1 --report r.json",
        "ascemu new mine --operator",
        "ascemu toolkit compile -- -c main.cpp",
    ],
)
def test_a_full_disk(project, command):
    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))

    before = files()
    done = subprocess.run(shlex.split(command), capture_output=True, text=True, preexec_fn=fill)
    printed = done.stdout + done.stderr
    assert (done.returncode, "too large" in printed, "Traceback" in printed) == (2, True, False), printed
    assert files() == before


def descendants():
    """They are known by their environment, since they may have left the process group."""
    mark = os.fsencode(f"MARK={os.environ['MARK']}\0")

    def has_mark(process):
        try:
            return mark in (process / "environ").read_bytes()
        except OSError:
            return False

    return [each.name for each in Path("/proc").glob("[0-9]*") if has_mark(each)]


def eventually(condition):
    end = time.monotonic() + 120
    while not condition() and time.monotonic() < end:
        time.sleep(0.05)
    return condition()


@pytest.mark.skipif(not os.path.exists("/proc/self/environ"), reason="it finds processes through /proc")
@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("ascemu test test_waits.cpp", 130),
        ("ascemu test test_waits.cpp -j 2", 130),
        ("ascemu test test_waits.cpp -k first --timeout 5", 1),
        ("ascemu test scripted", 130),
        ("ascemu hunt clamp --attr low=0 --attr high=1 --reference waits.py:f -j 2 --report r.json", 130),
        ("ascemu model waits.py", 130),
    ],
)
def test_nothing_outlives_a_command(project, command, status):
    (project / "waits.py").write_text(WAITING)
    test = '{ system("python3 waits.py; true"); }\n'
    (project / "test_waits.cpp").write_text(f"#include <gtest/gtest.h>\nTEST(A, first) {test}TEST(A, second) {test}")
    (project / "scripted").mkdir()
    write_project(project / "scripted", REFERENCE + 'setup = "../waits.py"')
    shutil.copytree(KERNELS / "clamp", "clamp")
    before = files()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(shlex.split(command), start_new_session=True, text=True, **pipes) as process:
        if status == 130:
            assert eventually(Path("started").exists)
            os.killpg(process.pid, signal.SIGINT)
        printed, _ = process.communicate(timeout=120)
    assert (process.returncode, "Traceback" in printed) == (status, False), printed
    assert eventually(lambda: not descendants())
    assert {each.name for each in files() - before if each.suffix != ".pyc"} <= {"started", "r.json"}
