// A const variable is not evaluated early if that would change what the program does.
#include <array>
#include <cassert>
#include <cstdio>
#include <functional>
#include <initializer_list>

void show(long long value) { printf("%lld ", value); }

namespace called_lambda {
int g = 1;
int next() { return ++g; }
void run() {
    g = 5;
    const int x = [] { return g; }();
    const int y = [] { return next(); }();
    show(x);
    show(y);
    show(g);
}
}

namespace static_local {
int f() {
    static int x = [] {
        printf("init ");
        return 1;
    }();
    return x;
}
void run() {
    show(0);
    show(f());
    show(f());
}
}

namespace member_initialiser {
int c = 0;
struct S {
    int a = ++c;
};
void run() {
    c = 4;
    const int x = S().a;
    show(x);
    show(c);
}
}

namespace throwing {
constexpr int f(int n) { return n ? n : throw 1; }
void run() {
    try {
        const int x = f(0);
        show(x);
    } catch (int) {
        show(9);
    }
}
}

namespace untaken_division {
template <int N>
int f() {
    if (N) {
        const int x = 8 / N;
        return x;
    }
    return -1;
}
void run() {
    show(f<0>());
    show(f<2>());
}
}

namespace addresses {
int g = 1;
int arr[3] = {1, 2, 3};
constexpr int* p = &g;
constexpr int& r = g;
constexpr int* q = arr + 1;
void run() {
    g = 4;
    const int x = *p;
    show(x);
    show(r);
    show(*q);
}
}

namespace needed_as_constant {
constexpr int f(int a) {
    assert(a > 0);
    return a * 2;
}
template <int N>
int g() {
    return N;
}
const int G = f(1);
int z[G];
void run() {
    const int n = f(3);
    const int m = n + 1;
    show(g<m>());
    constexpr std::array<int, 1> q{n};
    show(q[0]);
    show([] { return n; }());
    show(sizeof z);
}
}

namespace mentions_itself {

void run() {
    std::function<int(int)> f = [&](int n) { return n ? n * f(n - 1) : 1; };
    show(f(5));
    float sum = [&] {
        float sum = 1;
        for (int i = 0; i < 3; i++) sum += i;
        return sum;
    }();
    show(sum);
    int x = x * 0;
    void* p = &p;
    show(p == &p);
    struct N {
        N* n;
        int v;
    };
    N a = {&a, 3};
    show(a.n->n->v);
}
}

int main() {
    for (auto run : {called_lambda::run, static_local::run, member_initialiser::run, throwing::run,
                     untaken_division::run, addresses::run, needed_as_constant::run, mentions_itself::run}) {
        run();
        puts("");
    }
}
