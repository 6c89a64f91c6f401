// Auto drops references and const, and decltype keeps them.
#include <cstdio>

int store = 1;

int& get() { return store; }

decltype(auto) relay() { return get(); }

auto sum(int a, double b) -> decltype(a + b) { return a + b; }

int main() {
    auto copy = get();
    copy = 2;
    printf("%d\n", store);
    relay() = 3;
    printf("%d\n", store);
    decltype((copy)) ref = copy;
    ref = 4;
    printf("%d\n", copy);
    printf("%.17g\n", sum(1, 0.5));
    auto single{7};
    printf("%zu\n", sizeof single);
    return 0;
}
