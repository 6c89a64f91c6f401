import pytest

from ascendc_emu.testing.cases import find_files, read_cases
from ascendc_emu.testing.runner import run_case
from tests.tooling.project import KERNELS

CASES = [case for path in find_files([str(KERNELS)]) for case in read_cases(path)]


def test_every_folder_has_a_case_that_expects_something():
    judged = {case.folder for case in CASES if case.settings.get("expect")}
    assert sorted({str(each) for each in KERNELS.iterdir() if each.is_dir()} - judged) == []


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.title)
def test_example(case):
    assert run_case(case).explanation() == ""
