// The nearest base beats a farther base, void and bool.
#include <cstddef>
#include <cstdio>

struct A {};

struct B : A {};

struct C : B {};

void f(A*) { puts("A"); }

void f(B*) { puts("B"); }

void f(const void*) { puts("void"); }

void f(bool) { puts("bool"); }

void f(std::nullptr_t) { puts("null"); }

int main() {
    C c;
    A a;
    f(&c);
    f(&a);
    f("text");
    f(nullptr);
    f(1.5);
    return 0;
}
