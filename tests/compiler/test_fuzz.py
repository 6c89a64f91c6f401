import random

from tests.compiler.fuzz import mutant, problem


def test_mutants_draw_no_internal_error(tmp_path):
    found = {seed: problem(mutant(random.Random(seed)), tmp_path / "mutant.asc") for seed in range(200)}
    assert {seed: each for seed, each in found.items() if each} == {}
