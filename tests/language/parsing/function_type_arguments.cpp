// `T()` is a type as a template argument, and a value elsewhere.
#include <algorithm>
#include <cstdio>
#include <functional>
#include <initializer_list>
#include <string>
#include <type_traits>
#include <vector>

void show(long long value) { printf("%lld ", value); }

namespace no_parameters {

void run() {
    std::function<int()> f = [] { return 3; };
    show(f());
    std::vector<std::function<std::string()>> v;
    v.push_back([] { return std::string("ab"); });
    show(v[0]().size());
}
}

namespace specialisations {
template <class T>
struct S {
    static const int v = 0;
};
template <class T>
struct S<const T> {
    static const int v = 1;
};
template <class T>
struct S<T*> {
    static const int v = 2;
};
template <class T>
struct S<const T*> {
    static const int v = 3;
};
template <class R, class... A>
struct S<R(A...)> {
    static const int v = 4 + sizeof...(A);
};
template <class T, size_t N>
struct S<T[N]> {
    static const int v = N;
};
void run() {
    show(S<int>::v);
    show(S<const int>::v);
    show(S<int*>::v);
    show(S<const int*>::v);
    show(S<int()>::v);
    show(S<int(int, int)>::v);
    show(S<int[9]>::v);
}
}

namespace before_a_comma {
template <class... T>
int f(T... a) {
    return (void(), ..., (void(a), 1));
}
void run() {
    show((void(), 2));
    show(f(1));
    std::function<void()> g = [] { show(1); };
    g();
    show((std::is_same<int(), int(void)>::value));
}
}

namespace type_declared_later {
struct S {
    int a = (T)3.5;
    int b = T{2};
    int c = sizeof(T);
    S(double x) : d((T)x) {}
    int d;
    typedef char T;
};
void run() {
    S s(2.5);
    show(s.a + s.b + s.c + s.d);
}
}

namespace member_initialisers {
struct S {
    S(int n) : v(n < k ? 1 : 2), w(T(3)), z(std::min<T>(1, 2)) {}
    int v, w, z;
    static const int k = 3;
    using T = int;
};
void run() {
    S s(1);
    show(s.v + s.w + s.z);
}
}

int main() {
    for (auto run : {no_parameters::run, specialisations::run, before_a_comma::run, type_declared_later::run,
                     member_initialisers::run}) {
        run();
        puts("");
    }
}
