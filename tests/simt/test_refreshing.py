"""What asc_dcci_single and asc_dcci_entire may be given, and the masks among the constants."""

import numpy as np
import pytest

from tests.support import run_source


def run(folder, body):
    source = f"""#include "kernel_operator.h"
    __simt_vf__ inline void threads(__gm__ unsigned* g) {{ {body} }}
    __global__ __vector__ void k(__gm__ unsigned* g) {{ asc_vf_call<threads>(dim3(64), g); }}"""
    return run_source(folder, source, target="3510", outputs={"g": ":uint32:64"})


@pytest.mark.parametrize("name", ["asc_dcci_single", "asc_dcci_entire"])
@pytest.mark.parametrize(("step", "codes"), [(1, []), (1000, ["param-range"])])
def test_the_address_is_in_an_allocation(tmp_path, name, step, codes):
    assert run(tmp_path, f"{name}(g + {step} * threadIdx.x); g[threadIdx.x] = 0;").codes == codes


def test_the_fields_of_a_float(tmp_path):
    masks = "ASCRT_NEG_SIGN_BIT_U, ASCRT_EXP_BIT_FLOAT_U, ASCRT_INT32_INF_S, ASCRT_MAN_BIT_FLOAT_U"
    result = run(tmp_path, f"unsigned masks[] = {{{masks}}}; g[threadIdx.x] = masks[threadIdx.x % 4];").clean()
    limits = np.finfo(np.float32)
    expected = np.array([-0.0, np.inf, np.inf, limits.tiny - limits.smallest_subnormal], np.float32)
    assert result.outputs["g"][:4].tobytes() == expected.tobytes()
