"""Bad source gets a diagnostic on the right line, and what is not modelled is never skipped."""

import pytest

from tests.support import run_source

KERNEL = '#include "kernel_operator.h"\nusing namespace AscendC;\n__global__ __vector__ void k(int n) {\n%s\n}\n'

# The line that is marked `// here`, the status, and a part of the message.
PROGRAMS = [
    ("void std();\nint main() {\n for (int each : {1, 2}) {} // here\n}", "compile-error", "another declaration hides"),
    ("struct A {};\nunion B : A {}; // here\nB b;\nint main() {}", "compile-error", "neither have a base"),
    ("union U { virtual void f() {} } u; // here\nint main() {}", "compile-error", "union cannot have virtual"),
    ("int (*f)(int);\nint main() {\n return f(1); // here\n}", "fault", "called as a function"),
    ("constexpr int (*f)() = nullptr;\nstatic_assert(f()); // here\nint main() {}", "compile-error", "calls a null"),
    (
        "struct A { virtual int f() { return 0; } };\nint main() { long room[2] = {};\n return ((A*)room)->f(); // here\n}",
        "fault",
        "no object of its class",
    ),
    (
        "template <int N> struct S { int v = 0; constexpr S() { v = T.v; } };\nconstexpr S<1> T;\n"
        "static_assert(T.v == 0); // here\nint main() {}",
        "compile-error",
        "its own initialiser",
    ),
    ('#include <cstdio>\nint main() {\n printf("%d", [] {}); // here\n}', "fault", "is given an object"),
    ("int main() {\n int a = 1 // here\n return a;\n}", "compile-error", "expected ';'"),
    ("int main() { // here\n return 0;\n", "compile-error", "never closed"),
    ("int main() {\n return cuont; // here\n}", "compile-error", "undeclared identifier 'cuont'"),
    ("int main() {\n return later(); // here\n}\nint later() { return 0; }", "compile-error", "undeclared"),
    ("int f(int*);\nint main() {\n return f(1.5); // here\n}", "compile-error", "no matching function"),
    ("void f(long);\nvoid f(char);\nint main() {\n f(1); // here\n}", "compile-error", "ambiguous"),
    ("int f();\nint main() {\n return f(); // here\n}", "compile-error", "never defined"),
    ("int main() {\n const int a = 1;\n a = 2; // here\n}", "compile-error", "cannot assign"),
    ("int main() {\n int a;\n float a; // here\n}", "compile-error", "redefinition"),
    ("void unused() {\n nothing(); // here\n}\nint main() {}", "compile-error", "undeclared"),
    ('static_assert(sizeof(int) == 8, "too small"); // here\nint main() {}', "compile-error", "too small"),
    ('#include "absent.h" // here\nint main() {}', "compile-error", "not found"),
    ("#if 1 // here\nint main() {}", "compile-error", "unterminated #if"),
    ("int main() {\n goto nowhere; // here\n}", "compile-error", "no label"),
    ('int main() {\n asm("nop"); // here\n}', "unsupported", "asm"),
    ("int main(int n, char**) {\n return 1 / (n - 1); // here\n}", "fault", "division by zero"),
    ("int main(int n, char**) {\n int a[2];\n return a[n + 1]; // here\n}", "fault", "outside an object of 8 bytes"),
    ("int main() {\n int* p = nullptr;\n return *p; // here\n}", "fault", "null pointer"),
    ("int main() {\n int* p = new int;\n delete p;\n return *p; // here\n}", "fault", "freed"),
    ("int main() {\n throw 1; // here\n}", "fault", "not caught"),
    ("int main(int n, char**) {\n return n .* n; // here\n}", "compile-error", "operator .* cannot"),
    ("int main() {\n auto [a, b]; // here\n}", "compile-error", "needs one initialiser"),
    ("class S { int v; };\nint main() {\n return S().v; // here\n}", "compile-error", "'v' is a private member"),
    ("struct S { protected: int f(); };\nint main() {\n S().f(); // here\n}", "compile-error", "'f' is a protected"),
    ("struct E {};\nE all[] = {1}; // here\nint main() {}", "compile-error", "too many initialisers"),
    ("struct A { A operator->(); };\nint main() {\n A()->x; // here\n}", "compile-error", "never gives a pointer"),
    ("typedef float V __attribute__((vector_size(16))); // here\nint main() { V v; }", "unsupported", "vector_size"),
    ("struct S { S() try {} catch (...) {} }; // here\nint main() { S s; }", "unsupported", "try block"),
    ("int main(int n, char**) {\n goto in; try { in: ; } catch (...) {} // here\n}", "compile-error", "enters a try"),
    ("class S { static const int v = 1; };\nint main() {\n return S::v; // here\n}", "compile-error", "private"),
    (
        "struct S { int v; constexpr int f() const { return v; } };\nint main() { S s{1};\n static_assert(s.f()); // here\n}",
        "compile-error",
        "not a constant",
    ),
    ("int main() {\n ({ return 1; }); // here\n}", "unsupported", "jump out of"),
    ('int main() {\n return "a; // here\n}', "compile-error", "missing closing quote"),
    ('int main() {\n R"(a; // here\n}', "compile-error", "unterminated raw string"),
    ("void f() {}\nint main() {\n return f > f; // here\n}", "unsupported", "order of functions"),
    ("namespace N {}\nstruct S { using N::N; }; // here\nint main() { S s; }", "compile-error", "not a base"),
    ("struct S { static S() {} }; // here\nint main() { S s; }", "compile-error", "cannot be static"),
    ("struct S { ~S(int) {} }; // here\nint main() { S s; }", "compile-error", "takes no parameters"),
    ("struct S { virtual int f(); }; // here\nint main() { return S().f(); }", "compile-error", "called but never"),
    ("int main() {\n delete main; // here\n}", "compile-error", "cannot delete"),
    ("int main(int n, char**) {\n goto end; int& r = n;\n end: return r; // here\n}", "compile-error", "passes the"),
    ("int main() {\n int& r = r; // here\n}", "unsupported", "mentions it"),
    (
        "struct B { int v; }; struct X : B {}; struct Y : B {};\nstruct D : X, Y {};\nint main() { return D().v; } // here",
        "compile-error",
        "ambiguous base",
    ),
    ('__global__ void k() {}\nint main() {\n k<<<"a">>>(); // here\n}', "compile-error", "to 'uint32_t'"),
    ("void f() {}\ndecltype(auto) g() { return f; } // here\nint main() {}", "compile-error", "no type to deduce"),
    (
        "struct S { int v; int& r;\n S(int& n) : r(n), v(r) {} }; // here\nint main(int n, char**) { S s(n); }",
        "fault",
        "before the constructor",
    ),
    ("template <class T, class T> struct S {}; // here\nint main() {}", "compile-error", "the same name"),
    ("void f() {}\nint main() {\n return *(char*)f; // here\n}", "fault", "address of a function"),
    ("void f() {}\nint main() {\n return *(char*)f; // here\n}", "fault", "used as that of data"),
    ("struct S { int v : 1L << 60; }; // here\nint main() { S s{1}; }", "unsupported", "wider than its type"),
    ("int main() {\n return __is_same(int); // here\n}", "compile-error", "takes two types"),
    ("int main() {\n new int[]; // here\n}", "compile-error", "needs a braced initialiser"),
    ("int main() {\n long (*p)(int) = [](auto a) { return a; }; // here\n}", "compile-error", "cannot convert"),
    ("template <int N> int* f() { return N; } // here\nint main() { f<0>(); }", "compile-error", "cannot convert"),
    ('const char* main() { return "a"; } // here', "compile-error", "must return int"),
    ("int main(int* p) { return *p; } // here", "compile-error", "must take"),
    ("int main(int, double d) { return d; } // here", "compile-error", "must take"),
    ("int main(int, char**, char**, char**) {} // here", "compile-error", "must take"),
    ("using F = void();\nstruct S { virtual F f = 0; };\nint main() { S s; } // here", "compile-error", "is abstract"),
    (
        "struct B { virtual int f(); };\nstruct D : B { double f(); }; // here\nint main() { D d; }",
        "compile-error",
        "but overrides",
    ),
    # Limits
    ("#if " + "!" * 20_000 + "1 // here\n#endif", "fault", "condition nests"),
    (
        "constexpr int f(int n) { return f(n + 1); }\nconstexpr int n = f(0); // here\nint main() {}",
        "fault",
        "expression nest",
    ),
    ("#include <utility>\nint main() {\n std::make_index_sequence<1 << 30> s; // here\n}", "fault", "integer sequence"),
    (
        "template <class A> struct S : S<void(A*, A*)> {}; // here\nint main() { S<int> s; }",
        "fault",
        "instantiations nest",
    ),
    ("#define S(x) #x\n#define T(x) S(x)\n" + "T(" * 40 + '"a"' + ")" * 40 + " // here", "fault", "make a token"),
    ("#include __FILE__ // here\nint main() {}", "fault", "#include nests"),
    ("template <int N> struct S : S<N + 1> {}; // here\nint main() { S<0> s; }", "fault", "instantiations nest"),
    ("template <int N> void f() { f<N + 1>(); } // here\nint main() { f<0>(); }", "fault", "instantiations nest"),
    ("int main() { return " + "(" * 300 + "0" + ")" * 300 + "; } // here", "fault", "brackets nest"),
    ("int f(int n) { return f(n + 1); } // here\nint main() { return f(0); }", "fault", "calls nest"),
    ("constexpr int f() { for (;;) {} }\nint main() {\n constexpr int n = f(); // here\n}", "fault", "steps"),
    ("int main() {\n new char[1L << 40]; // here\n}", "fault", "cannot allocate"),
    ("int main() {\n" + "for (int i = 0; i < 1; ++i) " * 25 + "{} // here\n}", "fault", "nest deeper"),
]


@pytest.mark.parametrize(("source", "status", "words"), PROGRAMS, ids=[words for _, _, words in PROGRAMS])
def test_diagnostic(source, status, words, tmp_path):
    result = run_source(tmp_path, source)
    line = next(number for number, text in enumerate(source.split("\n"), 1) if "// here" in text)
    assert result.status == status, result.report
    assert [(each.location.line, words in each.message) for each in result.diagnostics] == [(line, True)], result.report


def test_macro_bomb(tmp_path):
    doubling = "".join(f"#define M{at + 1} M{at} M{at}\n" for at in range(40))
    assert "macros expand to more than" in run_source(tmp_path, f"#define M0\n{doubling}int main() {{ M40 }}").report


def test_template_bomb(tmp_path, monkeypatch):
    monkeypatch.setattr("ascendc_emu.passes.unit.MOST_INSTANCES", 300)
    source = """template <int N, long K> struct F : F<N - 1, 2 * K>, F<N - 1, 2 * K + 1> {};
        template <long K> struct F<0, K> {};
        int main() { F<40, 0> f; }"""
    assert "more than 300 instances" in run_source(tmp_path, source).report


def test_nested_classes_take_no_exponential_time(tmp_path):
    classes = "".join(f"struct S{at + 1} {{ S{at} a; }}; struct T{at + 1} {{ T{at} a, b; }};" for at in range(40))
    uses = f"void g(S40) {{}} void unused(T40* p) {{ T40 q = *p; }} int main() {{ g({'{' * 41}1{'}' * 41}); }}"
    run_source(tmp_path, "struct S0 { int v; }; struct T0 {};" + classes + uses, timeout=20).clean()


def test_include_bomb(tmp_path):
    for at in range(30):
        (tmp_path / f"{at}.h").write_text(f'#include "{at + 1}.h"\n' * 2 if at < 29 else "")
    assert "#include reads more than" in run_source(tmp_path, '#include "0.h"\nint main() {}').report


def test_endless_loop_ends_at_the_timeout_with_its_line(tmp_path):
    (found,) = run_source(tmp_path, "int main() {\n for (;;) {}\n}", timeout=1.5).diagnostics
    assert (found.code, found.location.line) == ("limit-timeout", 2)


def test_independent_errors_are_all_reported_and_their_consequences_are_not(tmp_path):
    result = run_source(tmp_path, "int main() {\n Unknown a;\n a.f();\n int b = c;\n return b + d;\n e();\n}")
    assert [each.location.line for each in result.diagnostics] == [2, 4, 6]


def test_error_in_a_template_gives_the_chain_of_instantiations(tmp_path):
    source = "template <class T> int f(T t) { return t.x; }\ntemplate <class T> int g(T t) { return f(t); }\nint main() { g(1); }"
    (found,) = run_source(tmp_path, source).diagnostics
    assert [found.location.line, *(note.location.line for note in found.related)] == [1, 2, 3]


def test_misspelt_name_gets_the_nearest_real_one(tmp_path):
    (found,) = run_source(tmp_path, KERNEL % "GetBlockIndex();", scalars={"n": 0}).diagnostics
    assert found.hint == "did you mean 'GetBlockIdx'?"


def test_unsupported_statement_stops_only_the_run_that_reaches_it(tmp_path):
    source = KERNEL % 'if (n) { asm("nop"); }'
    assert [run_source(tmp_path, source, scalars={"n": n}).status for n in (0, 1)] == ["ok", "unsupported"]


@pytest.mark.parametrize(("count", "codes"), [(2, []), (258, ["param-narrowed"])])
def test_narrowed_argument(count, codes, tmp_path):
    source = KERNEL % "TPipe pipe; TQue<TPosition::VECIN, 1> queue; pipe.InitBuffer(queue, n, 32);"
    assert run_source(tmp_path, source, scalars={"n": count}).codes == codes


def test_candidates_have_their_types_and_the_closest_come_first(tmp_path):
    source = "int f(int a, long b = 2, ...);\nint f();\nint f(const char* const* p);\nint main() { return f(main); }"
    notes = [note.message for note in run_source(tmp_path, source).diagnostics[0].related]
    assert [note.partition(": ")[0] for note in notes] == [
        "candidate f(int a, long b = 2, ...)",
        "candidate f(const char* const* p)",
        "candidate f()",
    ]


def test_invented_names_get_the_nearest_real_one(tmp_path):
    nearest = {"Multiply": "Mul", "Maximum": "Max", "Softmax": "SoftMax", "DataCpy": "DataCopy"}
    nearest |= {"Dup": "Duplicate", "Sel": "Select", "CMPMODE::CMP_LT": "LT"}
    result = run_source(tmp_path, KERNEL % "\n".join(f"AscendC::{name}(n);" for name in nearest))
    assert [each.hint for each in result.diagnostics] == [f"did you mean '{name}'?" for name in nearest.values()]


def test_a_member_of_another_class(tmp_path):
    (error,) = run_source(tmp_path, KERNEL % "TPipe pipe; pipe.AllocTensor<float>();").diagnostics
    assert "TQue" in error.hint
