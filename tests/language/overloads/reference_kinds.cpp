// Constness and value category choose among reference parameters.
#include <cstdio>
#include <utility>

void f(int&) { puts("lvalue"); }

void f(const int&) { puts("const"); }

void f(int&&) { puts("rvalue"); }

int main() {
    int a = 0;
    const int b = 0;
    int&& named = 1;
    f(a);
    f(b);
    f(a + 1);
    f(named);
    f(std::move(a));
    short s = 0;
    f(s);
    return 0;
}
