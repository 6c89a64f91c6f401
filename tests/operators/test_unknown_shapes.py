"""Shapes with unknown parts, which only unit tests give to an inference function."""

from tests.operators.test_host_headers import printed


def test_broadcasting(tmp_path):
    before = """void show(gert::Shape left, gert::Shape right) {
        gert::Shape both;
        if (!Ops::Base::BroadcastShape(&left, &right, &both)) printf("none");
        for (size_t at = 0; at < both.GetDimNum(); ++at) printf("%d,", (int)both[at]);
        printf(" ");
    }"""
    body = "show({-1, 1, -1, 3}, {1, -1, 0, -1}); show({3, 5}, {-2}); show({2, -1}, {3, 4});"
    assert printed(tmp_path, "op_host/infershape_broadcast_util.h", body, before).split() == [
        "-1,-1,0,3,",
        "-2,",
        "none",
    ]
