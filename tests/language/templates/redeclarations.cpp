// Defaults and definitions that come from another declaration.
#include <cstdio>
#include <initializer_list>

void show(long long value) { printf("%lld ", value); }

namespace later_default {
template <class T, int N>
struct S {
    int f() { return N; }
};
template <class T, int N = 3>
struct S;
template <class T = int>
struct Q;
template <class T>
struct Q;
template <class U>
struct Q {
    U u;
};
void run() {
    show(S<int>().f());
    show(sizeof(Q<>));
}
}

namespace renamed_parameters {
template <class T, class V = T*>
struct S;
template <class A, class B>
struct S {
    B b;
};
void run() { show(sizeof(S<char>)); }
}

namespace specialised_members {
template <class T>
struct S {
    static const int v;
    template <class U>
    int f(U) {
        return 1;
    }
    int g() { return 1; }
};
template <class T>
const int S<T>::v = 1;
template <>
const int S<int>::v = 2;
template <>
int S<int>::g() {
    return 2;
}
template <>
template <>
int S<int>::f<char>(char) {
    return 3;
}
void run() {
    show(S<char>::v);
    show(S<int>::v);
    show(S<int>().g());
    show(S<int>().f('a'));
    show(S<int>().f(1));
}
}

namespace reference_qualifiers {
struct S {
    int f() &;
    int f() &&;
};
int S::f() & { return 1; }
int S::f() && { return 2; }
void run() {
    S s;
    show(s.f());
    show(S().f());
}
}

namespace block_scope {
void run() {
    int f(int);
    extern int z;
    show(f(2));
    show(z);
}
int f(int a) { return a + 1; }
int z = 8;
}

namespace opaque_enumeration {
struct A {
    struct B;
    enum class E : int;
    B* b;
};
struct A::B {
    int v = 2;
    int f();
};
enum class A::E : int { X = 4 };
int A::B::f() { return v; }
void run() {
    show(A::B().f());
    show(int(A::E::X));
}
}

namespace earlier_parameter {
int f(int a, decltype(a) b) { return a + b; }
template <class T>
auto g(T a, decltype(a + 1) b) {
    return b;
}
void run() {
    show(f(1, 2));
    show(g(1, 2));
}
}

int main() {
    for (auto run : {later_default::run, renamed_parameters::run, specialised_members::run, reference_qualifiers::run,
                     block_scope::run, opaque_enumeration::run, earlier_parameter::run}) {
        run();
        puts("");
    }
}
