from tests.compiler.fuzz import trial


def test_mutants_draw_no_internal_error(tmp_path):
    found = {seed: trial(seed, tmp_path)[1] for seed in range(200)}
    assert {seed: each for seed, each in found.items() if each} == {}
