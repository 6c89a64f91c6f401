// An inner lambda captures through the outer one.
#include <cstdio>

int main() {
    int base = 100;
    auto adder = [base](int a) { return [=](int b) { return base + a + b; }; };
    auto addFive = adder(5);
    printf("%d\n", adder(1)(2));
    printf("%d\n", addFive(3));
    [&] { [&] { ++base; }(); }();
    printf("%d\n", base);
    printf("%d\n", addFive(3));
    printf("%d\n", adder(0)(0));
    return 0;
}
