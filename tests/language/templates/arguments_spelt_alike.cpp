// Instances stay apart when their arguments print the same.
#include <cstdio>
#include <initializer_list>

void show(long long value) { printf("%lld ", value); }

namespace auto_values {
template <auto V>
int f() {
    return sizeof(V);
}
template <auto V>
struct S {
    static int g() { return sizeof(V); }
};
void run() {
    show(f<1>());
    show(f<1L>());
    show(S<1>::g());
    show(S<1L>::g());
}
}

namespace references {
struct C {
    int v;
};
struct A {
    static constexpr C c{1};
};
struct B {
    static constexpr C c{2};
};
template <const C& c>
int f() {
    return c.v;
}
template <const C& c>
struct S {
    int g() { return c.v; }
};
void run() {
    show(f<A::c>());
    show(f<B::c>());
    show(S<A::c>().g());
    show(S<B::c>().g());
}
}

namespace lambdas_in_a_pack {
template <class... F>
int all(F... f) {
    return (f() + ...);
}
void run() {
    show(all([] { return 1; }));
    show(all([] { return 2; }));
}
}

namespace local_classes {
template <class T>
int sz(T p) {
    return sizeof(*p);
}
int a() {
    struct L {
        int x;
    } l;
    return sz(&l);
}
int b() {
    struct L {
        int x, y;
    } l;
    return sz(&l);
}
void run() {
    show(a());
    show(b());
}
}

namespace local_enumerations {
template <class T>
int sz(T) {
    return sizeof(T);
}
int a() {
    enum E : char { x };
    return sz(x);
}
int b() {
    enum E : long { x };
    return sz(x);
}
void run() {
    show(a());
    show(b());
}
}

namespace overloaded_functions {
template <class T>
T id(T a) {
    return a;
}
int id2(int a) { return a; }
template <int (*F)(int)>
int c() {
    return F(2);
}
template <int (&F)(int)>
int d() {
    return F(3);
}
int o(int) { return 1; }
int o(long) { return 2; }
template <class T, int (*F)(T)>
int e() {
    return F(0);
}
void run() {
    show(c<id<int>>());
    show(c<&id2>());
    show(d<id2>());
    show((e<int, o>()));
    show((e<long, o>()));
}
}

int main() {
    for (auto run : {auto_values::run, references::run, lambdas_in_a_pack::run, local_classes::run,
                     local_enumerations::run, overloaded_functions::run}) {
        run();
        puts("");
    }
}
