// Every way in which a private or protected member may be used.
#include <cstdio>
#include <initializer_list>
#include <type_traits>
#include <utility>

void show(long long value) { printf("%lld ", value); }

namespace friends {
class A {
    int p = 1;
    int f() { return 2; }
    static int s() { return 3; }
    friend int fr(A&);
    friend struct F;
    template <class>
    friend struct G;
    struct In;

protected:
    int q = 4;
    int h() { return 5; }

public:
    int l() {
        return [this] { return p + f(); }();
    }
    int in();
    bool operator==(const A& o) const { return p == o.p; }
    friend int operator+(A a, A b) { return a.p + b.p; }
};
struct A::In {
    int g(A& a) { return a.p; }
};
int A::in() { return In().g(*this); }
int fr(A& a) {
    return [&] { return a.p + A::s(); }();
}
struct F {
    struct I {
        int g(A a) { return a.f(); }
    };
};
template <class T>
struct G {
    int g(T a) { return a.p; }
};
struct D : A {
    using A::h;
    int k() { return q; }
};

void run() {
    A a;
    D d;
    show(a.l() + a.in() + fr(a) + F::I().g(a) + G<A>().g(a) + d.h() + d.k() + (a + a));
}
}

namespace static_polymorphism {
template <class D>
struct B {
    int f() { return static_cast<D*>(this)->g(); }

protected:
    B() = default;
    int z = 1;
};
class D : public B<D> {
    friend class B<D>;
    int g() { return this->z + B<D>::z; }
};
template <class T>
class E : public B<E<T>> {
    using Base = B<E<T>>;
    friend Base;
    int g() { return Base::z; }
};
void run() { show(D().f() + E<int>().f()); }
}

namespace detection {
class S {
    int f() { return 1; }

public:
    int g() { return f(); }
};
template <class T, class = void>
struct H : std::false_type {};
template <class T>
struct H<T, std::void_t<decltype(std::declval<T>().f())>> : std::true_type {};
void run() { show(H<S>::value); }
}

namespace inline_statics {
struct R {
    R(int v) { show(v); }
};
template <class T>
struct A {
    static inline R r{1};
};
struct B {
    static inline R r{2};
};
static R r3(3);
namespace {
R r4(4);
}
void run() { show(0); }
}

int main() {
    for (auto run : {friends::run, static_polymorphism::run, detection::run, inline_statics::run}) {
        run();
        puts("");
    }
}
