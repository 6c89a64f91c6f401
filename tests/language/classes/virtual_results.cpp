// An overrider may return a derived class, and each virtual conversion is a function of its own.
#include <cstdio>

struct Base {
    virtual const Base* self() { return nullptr; }
    virtual operator int() { return 1; }
    virtual operator double() { return 2.5; }
};

struct Derived : Base {
    Derived* self() override { return this; }
    operator int() override { return 3; }
};

int main() {
    Derived derived;
    Base& base = derived;
    printf("%d %d %g\n", base.self() == &base, int(base), double(base));
}
