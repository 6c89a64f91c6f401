// A lambda's declared return type converts its result.
#include <cstdio>

int main() {
    int v = 3;
    auto whole = [](double d) -> int { return d; };
    auto ref = [&]() -> int& { return v; };
    ref() = whole(5.9);
    printf("%d\n", v);
    auto factorial = [](auto self, int n) -> long { return n < 2 ? 1 : n * self(self, n - 1); };
    printf("%ld\n", factorial(factorial, 15));
    auto narrow = [](int n) -> unsigned char { return n; };
    printf("%d\n", narrow(300));
    return 0;
}
