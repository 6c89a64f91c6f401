// Structured bindings name the parts of a copy or of the original.
#include <cstdio>

struct Split {
    int whole, rest;
};

Split divide(int a, int b) { return {a / b, a % b}; }

int main() {
    auto [q, r] = divide(17, 5);
    printf("%d\n", q);
    printf("%d\n", r);
    int v[2] = {1, 2};
    auto [c, d] = v;
    auto& [x, y] = v;
    x = 10;
    printf("%d\n", c + d);
    printf("%d\n", v[0] + y);
    Split parts[] = {{1, 2}, {3, 4}};
    for (const auto& [a, b] : parts) {
        printf("%d\n", a * b);
    }
    return 0;
}
