// A plain function wins a tie, and a more specialised template beats a general one.
#include <cstdio>

void f(int) { puts("plain"); }

template <typename T>
void f(T) {
    puts("any");
}

template <typename T>
void f(T*) {
    puts("pointer");
}

template <typename T>
void f(const T*) {
    puts("const pointer");
}

int main() {
    int n = 0;
    const int c = 0;
    f(n);
    f<>(n);
    f('a');
    f(&n);
    f(&c);
    return 0;
}
