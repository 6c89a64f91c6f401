// Rarer forms of initialisation.
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

void show(long long value) { printf("%lld ", value); }

namespace anonymous_designator {
struct S {
    int k;
    union {
        int i;
        float f;
    };
};
void run() {
    S s = {.k = 1, .f = 2.0f};
    show(s.f);
}
}

namespace extended_member {
struct T {
    int v;
    ~T() { show(v); }
};
T mk() { return {3}; }
void run() {
    {
        const int& r = mk().v;
        show(1);
    }
    {
        const T& t = true ? T{4} : T{5};
        show(2);
    }
}
}

namespace inherited_default {
namespace n {
template <class T>
struct B {
    T v;
    B(T a) : v(a) {}
};
}
struct D : n::B<int> {
    D() : B(3) {}
    D(int) : n::B<int>{4} {}
};
struct E : D {
    using D::D;
    E(char) : E(1) {}
};
void run() { show(D().v + D(1).v + E('a').v + E().v); }
}

namespace deduced {
template <class T>
struct B {
    T v;
    template <class U>
    B(T a, U) : v(a) {}
    B(std::initializer_list<T> l) : v(*l.begin()) {}
};
void run() {
    B b(1, 'c');
    std::vector v{1, 2, 3};
    std::pair p{1, 2.0};
    std::array a{1, 2};
    std::tuple t{1, 2};
    show(b.v + v.size() + p.first + a[1]);
}
}

namespace deleted_by_default {
struct S {
    S() = default;
    S(int& x) : r(x) {}
    int& r;
};
void run() {
    int a = 2;
    S s(a);
    show(s.r);
}
}

namespace copy_deleted_by_default {
struct S {
    std::unique_ptr<int> p;
    S() = default;
    S(const S&) = default;
    S(S&&) = default;
};
void run() { show(std::is_copy_constructible<S>::value); }
}

namespace explicit_enumeration {
enum class E : uint8_t { A = 1 };
struct W {
    explicit operator E() const { return E::A; }
    explicit operator bool() const { return true; }
};
void run() {
    show(static_cast<E>(W()) == E::A);
    show(W() ? 1 : 2);
    show(W() && 1);
    bool n(nullptr);
    show(n);
}
}

namespace common_base {
struct B {
    int v = 1;
};
struct D : B {};
void run() {
    B b;
    D d;
    bool c = rand() < 0;
    (c ? b : d).v = 5;
    show(d.v);
    B* p = c ? &b : &d;
    show(p->v);
    const char* s = c ? nullptr : "x";
    show(*s);
}
}

namespace value_before_target {

void run() {
    std::map<int, int> m;
    m[5] = m.size();
    int& r = (m[6] = m.size());
    r += 10;
    show(m[5]);
    show(m[6]);
    std::map<int, std::string> names;
    names[1] = std::to_string(names.size());
    show(names[1][0]);
}
}

int main() {
    for (auto run : {anonymous_designator::run, extended_member::run, inherited_default::run, deduced::run,
                     deleted_by_default::run, copy_deleted_by_default::run, explicit_enumeration::run, common_base::run,
                     value_before_target::run}) {
        run();
        puts("");
    }
}
