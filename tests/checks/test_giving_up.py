"""A run stops soon after its first error."""

from ascendc_emu.machine import giving_up
from tests.support import run_source

SOURCE = """#include "kernel_operator.h"
using namespace AscendC;
__global__ __vector__ void k() {
    LocalTensor<float> a(TPosition::VECCALC, 0, 64);
    Duplicate(a[1], 1.0f, 8);
    for (int i = 0; i < 100; i++) Duplicate(a, 1.0f, 8);
    Duplicate(a[2], 1.0f, 8);
    Duplicate(a[3], 1.0f, 8);
}"""


def codes(folder, **options):
    return [each.code for each in run_source(folder, SOURCE, **options).diagnostics]


def test_it_stops_at_a_number_of_errors(tmp_path):
    assert codes(tmp_path, max_errors=2) == ["align-operand", "align-operand", "limit-errors"]


def test_it_stops_when_its_time_is_up(tmp_path, monkeypatch):
    assert codes(tmp_path) == ["align-operand"] * 3
    monkeypatch.setattr(giving_up, "SECONDS", -1)
    assert codes(tmp_path) == ["align-operand", "limit-errors"]
    assert codes(tmp_path, max_errors=0) == ["align-operand"] * 3


def test_a_silenced_error_does_not_count(tmp_path, monkeypatch):
    monkeypatch.setattr(giving_up, "SECONDS", -1)
    assert codes(tmp_path, ignored=["align-operand"]) == []
