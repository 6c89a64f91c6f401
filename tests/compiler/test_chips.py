"""A function that a chip lacks is a mistake in the source, and not something that is left unmodelled."""

import pytest

from tests.support import run_source


def run(folder, body, arch):
    head = '#include "kernel_operator.h"\n#include "c_api/asc_simd.h"\nusing namespace AscendC;\n'
    return run_source(folder, head + "__global__ __vector__ void k(GM_ADDR x) { " + body + " }", target=arch)


@pytest.mark.parametrize(
    ("body", "arch", "other"),
    [
        ("AtomicAdd((__gm__ int32_t*)x, 1);", "2201", "ascend950"),
        ("Mutex::Unlock<PIPE_V>(0);", "2201", "ascend950"),
        ("constexpr LnConfig config{};", "2201", "ascend950"),
        ("asc_syncthreads();", "2201", "ascend950"),
        ("asc_brcb((__ubuf__ uint32_t*)0, (__ubuf__ uint32_t*)256, 1, 8, 1);", "3510", "ascend910b"),
    ],
)
def test_a_name_of_another_chip_is_a_compile_error(tmp_path, body, arch, other):
    result = run(tmp_path, body, arch)
    assert (result.status, result.codes) == ("compile-error", ["compile-api-constraint"])
    assert f"{other} has it" in result.report


def test_what_only_the_page_denies_runs_with_a_warning(tmp_path):
    body = 'SetSaturationFlag<SaturationMode::FLOAT>(true); printf("%d", (int)GetCtrlSpr<48, 48>());'
    result = run(tmp_path, body, "3510")
    assert (result.status, result.codes, result.stdout[-1]) == ("ok", ["compile-undocumented"], "0")
    run(tmp_path, body, "2201").clean()
