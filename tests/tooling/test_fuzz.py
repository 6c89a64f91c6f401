from tests.tooling.fuzz import trial


def test_mutated_options_records_and_shapes_draw_no_internal_error(here):
    assert list(filter(None, (trial(seed)[1] for seed in [*range(150, 300), 804, 8055]))) == []
