// Inherited constructors also initialise the derived members.
#include <cstdio>

struct Base {
    int v;

    Base(int a, int b = 2) : v(a * b) {}

    Base(const char*) : v(-1) {}
};

struct Derived : Base {
    using Base::Base;

    Derived(const char*) : Base(0) {}

    int extra = v + 1;
};

int main() {
    printf("%d\n", Derived(4).extra);
    printf("%d\n", Derived(4, 5).v);
    printf("%d\n", Derived("own").v);
    return 0;
}
