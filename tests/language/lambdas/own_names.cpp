// A lambda's own names capture nothing, and its body may hold a pack.
#include <cstdio>
#include <initializer_list>
#include <memory>

void show(long long value) { printf("%lld ", value); }

namespace shadowing {

void run() {
    auto sum = [=](int n) {
        int sum = 0;
        for (int i = 0; i < n; i++) sum += i;
        return sum;
    };
    auto t = [&](int n) {
        int t = n;
        return t;
    };
    show(sum(4));
    show(t(2));
}
}

namespace not_copied {

void run() {
    auto p = std::make_unique<int>(3);
    int k = 2;
    auto f = [=] {
        int p = k;
        return p;
    };
    show(f());
}
}

namespace packs {
template <class... T>
void f(T... a) {
    ([&] { show(a); }(), ...);
    ([] { show(sizeof(T)); }(), ...);
}
void run() { f(1, 'a'); }
}

namespace braced_capture {

void run() {
    auto f = [x{1}, y(2)] { return x + y; };
    show(f());
}
}

int main() {
    for (auto run : {shadowing::run, not_copied::run, packs::run, braced_capture::run}) {
        run();
        puts("");
    }
}
