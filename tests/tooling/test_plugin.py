import subprocess

from junitparser import JUnitXml

from tests.tooling.project import OFF_BY_ONE, REFERENCE, STORE_LINE, write_project

USERS_TEST = """import numpy as np

def test_fixture(ascemu):
    x = np.arange(64, dtype=np.float32)
    ascemu.load_kernel("twice.asc")[2](x, np.zeros_like(x), 64, 0).check(2 * x)
"""


def test_cases_and_the_fixture_under_xdist(shell):
    folder = shell / "kernels"
    folder.mkdir()
    write_project(
        folder,
        f'name = "good"\n{REFERENCE}matrix.blocks = [1, 2]',
        f'name = "slips"\nargs.flaw = {OFF_BY_ONE}\n{REFERENCE}',
    )
    (folder / "test_mine.py").write_text(USERS_TEST)
    done = subprocess.run(["pytest", "-n", "2", "-v", "--junitxml=junit.xml"], capture_output=True, text=True)
    assert done.returncode == 1, done.stdout + done.stderr
    assert "[gw1]" in done.stdout
    (suite,) = JUnitXml.fromfile("junit.xml")
    passed = {case.name: case.is_passed for case in suite}
    assert passed == {"good[blocks=1]": True, "good[blocks=2]": True, "slips": False, "test_fixture": True}
    assert f"in block 2 at line {STORE_LINE}" in done.stdout
