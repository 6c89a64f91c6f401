"""The rules that the pages of the Tensor API state."""

import pytest

from tests.support import run_source

IMAGE = "MakeTensor(MakeMemPtr<Location::L1, half>(0), MakeFrameLayout<NC1HWC0LayoutPtn>(1, 1, 4, 4, 16))"


def image_in(*extents):
    return (
        f"Copy(MakeCopy(CopyGM2L1{{}}), {IMAGE}, MakeTensor(MakeMemPtr(g), MakeFrameLayout<NHWCLayoutPtn>{extents}));"
    )


@pytest.mark.parametrize(
    ("target", "body", "status", "code"),
    [
        ("2201", "MakeShape(2, 3);", "ok", "compile-undocumented"),
        ("3510", "MakeCoord(0, -1);", "ok", "param-range"),
        ("3510", "Squeeze<0>(MakeLayout(MakeShape(2, 3, 4)));", "ok", "param-range"),
        ("3510", image_in(2, 4, 4, 16), "fault", "param-range"),
        ("3510", image_in(1, 2, 4, 16), "ok", "param-range"),
    ],
)
def test_a_broken_rule_is_reported(tmp_path, target, body, status, code):
    source = f"""#include "tensor_api/tensor.h"
    using namespace AscendC::Te;
    __global__ __cube__ void k(__gm__ half* g) {{ {body} }}"""
    result = run_source(tmp_path, source, target=target)
    assert (result.status, set(result.codes)) == (status, {code}), result.report
