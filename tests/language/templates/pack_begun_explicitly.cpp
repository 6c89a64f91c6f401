// Deduction extends a pack whose first elements are given.
#include <cstdio>

template <class... T> void sizes(T... values) {
    (printf("%zu:%g ", sizeof(T), double(values)), ...);
    puts("");
}

template <class R, class... T> R sum(int start, const T&... values) { return (start + ... + values); }

int main() {
    sizes<int>(1.5, 2.5);
    sizes<char, long>(1, 2, 3.5f, short(4));
    sizes<long>(1);
    printf("%g\n", sum<double, int>(1, 2.5, 0.25));
}
