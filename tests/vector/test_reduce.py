import functools
import operator

import numpy as np

from tests.support import run_source
from tests.vector.bench import DTYPES, Tensor, blank, kernel, masks, places, sample, written

INTEGERS = ["int16_t", "uint16_t", "int32_t", "uint32_t"]


def tree(values):
    values = list(values)
    half = 1 << (len(values) - 1).bit_length() >> 1
    return tree(values[:half]) + tree(values[half:]) if half else values[0]


def in_sequence(values):
    return functools.reduce(operator.add, values)


def rows_of(x, type, lanes, repeats, filler, *strides):
    rows = np.full((repeats, 256 // x.itemsize), filler, x.dtype)
    rows[:, lanes] = x[places(type, lanes, repeats, *strides)]
    return rows


def as_element(index, type):
    return np.array(index, f"u{np.dtype(DTYPES[type]).itemsize}").view(DTYPES[type])


def test_data_blocks_and_pairs(bench):
    kinds = {"Sum": (tree, 0), "Max": (max, -np.inf), "Min": (min, np.inf)}
    for type in ("half", "float"):
        x = sample(type, 600, extremes=False)
        functions = [("ReduceDataBlock", "BlockReduce", kind, 32 // x.itemsize) for kind in kinds]
        for name, old_name, kind, group in [*functions, ("ReducePairElem", "PairReduce", "Sum", 2)]:
            for mask, lanes in masks(type):
                groups = rows_of(x, type, lanes, 2, kinds[kind][1], 2, 16).reshape(2, -1, group)
                kept = [
                    (r, g)
                    for r in range(2)
                    for g in range(groups.shape[1])
                    if bench.modern or g in [n // group for n in lanes]
                ]
                result = written(
                    type,
                    [kinds[kind][0](groups[each]) for each in kept],
                    [2 * r * groups.shape[1] + g for r, g in kept],
                )
                calls = f"{name}<ReduceType::{kind.upper()}>(d, a, {mask}, 2, 2, 2, 16); {old_name}{kind}(e, a, 2, {mask}, 2, 2, 16)"
                bench.check(calls, d=result, e=result, a=x)
    bench.run()


def test_sums_of_repeats(bench):
    for type in ["half", "float"] + INTEGERS * bench.modern:
        x, wide = sample(type, 500, extremes=type in INTEGERS), type.replace("16", "32")
        for mask, lanes in masks(type):
            result = written(
                wide, [tree(row) for row in rows_of(x, type, lanes, 3, 0, 1, 9).astype(DTYPES[wide])], [1, 4, 7]
            )
            calls = f"ReduceRepeat<ReduceType::SUM>(d[1], a, {mask}, 3, 3, 1, 9); WholeReduceSum(e[1], a, {mask}, 3, 3, 1, 9)"
            bench.check(calls, d=result, e=result, a=x)
            if mask != "bits":
                bench.check(f"RepeatReduceSum(d[1], a, 3, {mask}, 0, 1, 3, 9)", d=result, a=x)
    bench.run()


def test_extremes_of_repeats(bench):
    for type in ["half", "float"] + INTEGERS[::3] * bench.modern:
        x = sample(type, 500, extremes=False).round()
        for kind, best in ("Max", max), ("Min", min):
            for mask, lanes in masks(type):
                rows = x[places(type, lanes, 3, 1, 9)].tolist()
                values, indices = (
                    np.array([best(row) for row in rows], x.dtype),
                    [lanes[row.index(best(row))] for row in rows],
                )
                orders = {
                    "VALUE_INDEX": np.stack([values, as_element(indices, type)], 1),
                    "INDEX_VALUE": np.stack([as_element(indices, type), values], 1),
                    "ONLY_VALUE": values,
                    "ONLY_INDEX": np.uint32(indices).view(x.dtype),
                }
                for order, stored in orders.items():
                    rest = f"a, {mask}, 3, 1, 1, 9, ReduceOrder::ORDER_{order})"
                    calls = f"ReduceRepeat<ReduceType::{kind.upper()}>(d, {rest}; WholeReduce{kind}(e, {rest}"
                    bench.check(calls, d=written(type, stored), e=written(type, stored), a=x)
    bench.run()


CLEAR = "Duplicate(w.ReinterpretCast<uint16_t>(), uint16_t(0), 64)"


def test_order_of_whole_sums(bench):
    for type in ["half", "float"] + ["int32_t", "uint32_t", "int64_t", "uint64_t"] * bench.modern:
        x, work = sample(type, 1500, 3, extremes=False), np.zeros(64, DTYPES[type])
        width = 256 // x.itemsize
        for count in (1, 4 * width - 3, 1500):
            rows = np.append(x[:count], np.zeros(-count % width, x.dtype)).reshape(-1, width)
            total = in_sequence(map(tree, rows))
            if bench.modern:
                total = tree(in_sequence(rows)) if len(rows) <= 4 else tree(map(tree, rows))
            bench.check(f"ReduceSum(d[1], a, w, {count}); {CLEAR}", d=written(type, [total], [1]), a=x, w=work)
        for mask, lanes in masks(type) if x.itemsize < 8 else ():
            total = tree(map(tree, rows_of(x, type, lanes, 9, 0, 1, 9)))
            bench.check(f"ReduceSum(d, a, w, {mask}, 9, 9); {CLEAR}", d=written(type, [total]), a=x, w=work)
    bench.run()


def test_whole_extremes(bench):
    for type in ["half", "float"] + [*INTEGERS, "int64_t", "uint64_t"] * bench.modern:
        x, work = sample(type, 700, 4, extremes=False).round(), np.zeros(64, DTYPES[type])
        forms = [("651", np.arange(651))]
        forms += [
            (f"{mask}, 4, 9", places(type, lanes, 4, 1, 9).ravel()) for mask, lanes in masks(type) if x.itemsize < 8
        ]
        for name, best in ("ReduceMax", max), ("ReduceMin", min):
            for extent, at in forms:
                value = best(x[at])
                both = np.array([value, as_element(at[x[at].tolist().index(value)], type)], x.dtype)
                calls = f"{name}(d, a, w, {extent}, true); {name}(e, a, w, {extent}); {CLEAR}"
                bench.check(calls, d=written(type, both), e=written(type, [value]), a=x, w=work)
    bench.run()


def test_result_registers(bench):
    x = np.arange(128, dtype=np.float32) % 100
    calls = "ReduceSum(d, a, a, 100); d.SetValue(1, GetAccVal<float>()); d.SetValue(2, GetReduceRepeatSumSpr<float>())"
    bench.check(calls, d=written("float", [4950] * 3), a=x)
    if not bench.modern:
        raw = "(__ubuf__ float*){}.GetPhyAddr()".format
        calls = f"""set_vector_mask(0, 7); vcadd({raw("d")}, {raw("a")}, 2, 1, 1, 8, false);
            set_mask_count(); set_vector_mask(0, 70); vcadd(nullptr, {raw("a")}, 1, 1, 1, 8, true); set_mask_norm();
            int64_t bits = get_acc_val(); d.SetValue(2, *reinterpret_cast<float*>(&bits))"""
        bench.check(calls, d=written("float", [x[:3].sum(), x[64:67].sum(), x[:70].sum()]), a=x)
    for name in () if bench.modern else ("GetReduceRepeatMaxMinSpr", "GetReduceMaxMinCount"):
        calls = f"""WholeReduceMax(d, a, 64, 2, 1, 1, 8, ReduceOrder::ORDER_ONLY_VALUE);
            float value, index; {name}(value, index); d.SetValue(2, value); d.SetValue(3, index)"""
        bench.check(calls, d=written("float", np.float32([63, 99, 99, as_element(99, "float")])), a=x)
    bench.run()


def test_saturating_sum_of_the_vendor_page(on_3510):
    after = np.float16([np.float16(65504) + np.float16(-29900), 0, 0, 0, 0, 0, 0, 0])
    calls = "SetCtrlSpr<48, 48>(0); BlockReduceSum(d, a, 1, 4, 1, 1, 8)"
    on_3510.check(calls, d=Tensor(blank("half", 8), after), a=np.float16([60000, 60000, -30000, 100]))
    on_3510.run()


def test_only_2201_orders_a_sum_before_the_next_store(tmp_path):
    body = """GlobalTensor<float> out; out.SetGlobalBuffer((__gm__ float*)y);
        LocalTensor<float> a(TPosition::VECCALC, 0, 64), d(TPosition::VECCALC, 256, 8);
        Duplicate(a, 2.0f, 64); Duplicate(d, 0.0f, 8); ReduceSum(d, a, a, 64); DataCopy(out, d, 8); PipeBarrier<PIPE_ALL>();"""
    options = {"inputs": {"x": np.zeros(8, np.float32)}, "outputs": {"y": ":float32:8"}}
    assert run_source(tmp_path, kernel(body), **options).clean().outputs["y"][0] == 128
    assert run_source(tmp_path, kernel(body), target="3510", **options).codes[0].startswith("race")
