from tests.support import run_source


def test_tiling_data_over_a_buffer_is_refused_not_dropped(tmp_path):
    source = """#include "register/tilingdata_base.h"
    BEGIN_TILING_DATA_DEF(Data) TILING_DATA_FIELD_DEF(uint32_t, size); END_TILING_DATA_DEF;
    int main() { char raw[8]; Data data(raw); data.set_size(3); }"""
    assert run_source(tmp_path, source).status == "unsupported"
