// GNU extensions and rarer spellings.
#include <cstdarg>
#include <cstdio>
#include <initializer_list>

void show(long long value) { printf("%lld ", value); }

namespace pushed_macro {
#define SAVED 1
#pragma push_macro("SAVED")
#undef SAVED
#define SAVED 2
int a = SAVED;
#pragma pop_macro("SAVED")

void run() {
    show(a);
    show(SAVED);
}
}

namespace pragma_operator {
_Pragma("pack(push, 1)")
struct S {
    char c;
    int i;
};
_Pragma("pack(pop)")
struct T {
    char c;
    int i;
};

void run() {
    show(sizeof(S));
    show(sizeof(T));
}
}

namespace operator_words {

void run() {
    int a = 3;
    a and_eq 1;
    a or_eq 4;
    a xor_eq 1;
    show(a not_eq 4);
}
}

namespace type_of {

void run() {
    int a = 3;
    __typeof__(a) b = a;
    __typeof__(int*) p = &a;
    __typeof(a + 1.0) d = 1.5;
    show(b + *p + d * 2);
    show(__alignof__(double));
    show(__alignof__(a));
}
}

namespace short_conditional {

void run() {
    int a = 0, b = 5;
    show(a ?: 7);
    show(b++ ?: 7);
    show(b);
}
}

namespace statement_expression {
#define MAX(a, b)          \
    ({                     \
        auto x_ = (a);     \
        auto y_ = (b);     \
        x_ > y_ ? x_ : y_; \
    })

void run() {
    int i = 3;
    show(MAX(i++, 2));
    show(i);
    ({ show(1); });
}
}

namespace packed {
struct S {
    char c;
    int i __attribute__((packed));
};
enum __attribute__((packed)) E { A, B };
struct T {
    char c;
} __attribute__((aligned));
void run() {
    show(sizeof(S));
    show(sizeof(E));
    show(sizeof(T));
}
}

namespace constructor {
int g;
__attribute__((constructor)) void init() { g = 3; }
void run() { show(g); }
}

namespace wide_enumerations {
enum E { A = -1, B = 0x80000000 };
enum F { C = 0x80000000, D = -1 };
void run() {
    show(A < 0);
    show(sizeof(E));
    show(C > 0);
    show(D < 0);
}
}

namespace enumerator_types {
enum { A = 1, B = 2, C = A<B, D = B>(A) };
enum { U = 1u, V = U - 2 > 0 };
void run() {
    show(C);
    show(D);
    show(V);
}
}

namespace variable_arguments {
int sum(int n, ...) {
    va_list ap;
    va_start(ap, n);
    int s = 0;
    while (n--) s += va_arg(ap, int);
    va_end(ap);
    return s;
}
void run() { show(sum(2, 3, 4)); }
}

namespace forwarded_arguments {
void lg(const char* f, ...) {
    char b[64];
    va_list a, c;
    va_start(a, f);
    va_copy(c, a);
    vsnprintf(b, sizeof b, f, a);
    printf("%s|", b);
    vprintf(f, c);
    va_end(a);
}
double m(int n, ...) {
    std::va_list a;
    va_start(a, n);
    double d = va_arg(a, double);
    const char* s = va_arg(a, const char*);
    return d + *s + va_arg(a, unsigned);
}

void run() {
    lg("%d %s %.1f", 1, "x", 2.5f);
    show(m(0, 1.5f, "a", -1));
    show(__builtin_popcount(7));
    show(__builtin_clz(1));
    show(__builtin_ctzll(8));
}
}

int main() {
    for (auto run : {pushed_macro::run, pragma_operator::run, operator_words::run, type_of::run, short_conditional::run,
                     statement_expression::run, packed::run, constructor::run, wide_enumerations::run,
                     enumerator_types::run, variable_arguments::run, forwarded_arguments::run}) {
        run();
        puts("");
    }
}
