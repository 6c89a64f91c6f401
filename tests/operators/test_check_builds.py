"""`check` writes no code for a kernel and keeps what one build has analysed for the next, and finds no less for that."""

import multiprocessing

import pytest

from ascendc_emu.compiler import checking, workers
from ascendc_emu.jobs.job import Job
from ascendc_emu.jobs.run import check

HOST = """
#include "register/op_def_registry.h"
namespace ops {
struct Fill : OpDef {
    explicit Fill(const char* name) : OpDef(name) {
        Input("x").DataType({ge::DT_INT64, ge::DT_UINT32, ge::DT_INT32, ge::DT_INT16, ge::DT_INT8}).FormatList({ge::FORMAT_ND});
        AICore().AddConfig("ascend910b");
    }
};
OP_ADD(Fill);
}"""
ENTRY = '\nextern "C" __global__ __aicore__ void fill(GM_ADDR x, GM_ADDR workspace, GM_ADDR tiling) { %s }'


def findings(folder, before, body):
    for name, text in ("op_host", HOST), ("op_kernel", '#include "kernel_operator.h"\n' + before + ENTRY % body):
        (folder / name).mkdir()
        (folder / name / "fill.cpp").write_text(text)
    return [each.code for each in check(Job.of(paths=[str(folder)])).reporter.diagnostics]


@pytest.mark.parametrize(
    ("before", "body"),
    [
        ("", "static_assert(sizeof(DTYPE_X) > LEAST);"),
        ("template <class T> __aicore__ void F() { static_assert(sizeof(T) > LEAST); }", "F<DTYPE_X>();"),
        (
            "namespace a { constexpr int Size(int n) { return n * sizeof(DTYPE_X); } }\n"
            "template <int N> __aicore__ void F() { static_assert(a::Size(N) > LEAST); }",
            "F<1>();",
        ),
        ("struct K { __aicore__ void F() { static_assert(sizeof(DTYPE_X) > LEAST); } };", "K().F();"),
        (
            "constexpr int Size() { return sizeof(DTYPE_X); }\nconstexpr int SIZE = Size();",
            "static_assert(SIZE > LEAST);",
        ),
        ("#if ORIG_DTYPE_X == DT_INT8\nstatic_assert(1 > LEAST);\n#endif", ""),
    ],
    ids=["entry", "template", "through-a-function", "class", "through-a-constant", "one-more-declaration"],
)
@pytest.mark.parametrize("least", [0, 1])
def test_an_error_that_only_the_last_dtype_has(tmp_path, before, body, least):
    assert findings(tmp_path, f"#define LEAST {least}\n{before}", body) == ["compile-static-assert"] * least


@pytest.mark.parametrize(
    ("before", "body"),
    [
        ("__aicore__ void G(); template <class T> __aicore__ void F() { G(); }", "F<DTYPE_X>();"),
        ("extern int count;", "*x = count;"),
        ("struct K { __aicore__ ~K(); };", "K k;"),
        ("__aicore__ int G(); struct K { int n = G(); };", "K k;"),
    ],
    ids=["function", "variable", "destructor", "initialiser"],
)
def test_what_is_needed_and_never_defined(tmp_path, before, body):
    assert findings(tmp_path, before, body) == ["compile-link"]


def test_what_is_not_needed_may_be_undefined(tmp_path):
    assert findings(tmp_path, "__aicore__ void G(); __aicore__ inline void F() { G(); }", "") == []


@pytest.mark.parametrize(("depth", "codes"), [(12, []), (25, ["limit-exceeded"])])
def test_loops_that_nest_too_deeply_to_run(tmp_path, depth, codes):
    assert findings(tmp_path, "", "while (*x) " * depth + "++*x;") == codes


def test_a_branch_for_the_cube_is_checked(tmp_path):
    assert findings(tmp_path, "", "if ASCEND_IS_AIV { *x = 0; } else { nonsense(); }") == ["compile-unknown-name"]


@pytest.mark.parametrize(
    ("body", "codes"),
    [
        ("*x = sizeof(DTYPE_X);", []),
        ("static_assert(sizeof(DTYPE_X) > 1); static_assert(sizeof(DTYPE_X) > 2);", ["compile-static-assert"]),
        ('asm("nop"); *x = sizeof(DTYPE_X);', ["unsupported-feature"]),
        ("Deep<sizeof(DTYPE_X) == 1 ? 999 : 0> deep;", ["limit-exceeded"]),
    ],
)
def test_builds_that_are_shared_out(tmp_path, monkeypatch, body, codes):
    monkeypatch.setattr(checking, "WORTH_SHARING", -1)
    monkeypatch.setattr(workers, "idle_cores", lambda: 3)
    before = "template <int N> struct Deep : Deep<N - 1> {}; template <> struct Deep<0> {};"
    assert findings(tmp_path, before, body) == codes
    assert not multiprocessing.active_children()
