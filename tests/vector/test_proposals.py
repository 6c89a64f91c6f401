import numpy as np
import pytest

from tests.vector.bench import DTYPES, Bench, written


@pytest.mark.parametrize("type", ["half", "float"])
def test_region_proposals(tmp_path, type):
    bench, scores = Bench(tmp_path, "2002"), np.random.default_rng(0).permutation(32).astype(DTYPES[type]) // 2
    order, room = np.argsort(-scores, kind="stable"), np.zeros(256, scores.dtype)
    bench.check(
        f"""auto p = work, sorted = work[256], merged = work[512];
        ProposalConcat(p, scores, 2, 4); ProposalConcat(p, labels, 2, 5); RpSort16(sorted, p, 2);
        uint16_t lengths[4] = {{16, 16}};
        MrgSort4(merged, MrgSortSrcList<{type}>(sorted, sorted[128], sorted, sorted), MrgSort4Info(lengths, false, 3, 1));
        ProposalExtract(best, merged, 2, 4); ProposalExtract(whose, merged, 2, 5); Duplicate(work, ({type})0, 768)""",
        scores=scores,
        labels=np.arange(32).astype(scores.dtype),
        work=np.tile(room, 3),
        best=written(type, scores[order]),
        whose=written(type, order),
    )
    bench.check(
        f"""LocalTensor<{type}> p, sorted = work[256], spare = work[512]; Concat(p, scores, work, 2);
        Sort<{type}, true>(sorted, p, indices, spare, 2); Extract(best, whose, sorted, 2);
        Duplicate(work, ({type})0, 3 * GetSortLen<{type}>(32))""",
        scores=scores,
        indices=np.arange(32, dtype=np.uint32) * 70_000,
        work=np.tile(room, 3),
        best=written(type, scores[order]),
        whose=written("uint32_t", order * 70_000),
    )
    bench.run()
