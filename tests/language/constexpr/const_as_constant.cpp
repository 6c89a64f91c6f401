// Const integers, static members and lambdas serve as constants.
#include <cstdio>

struct Limits {
    static const int LOW = 2;
    static constexpr int STEPS[] = {4, 8, 16};
};

int main() {
    const int n = Limits::LOW + 1;
    constexpr auto twice = [](int v) { return 2 * v; };
    char a[twice(n)];
    char b[Limits::STEPS[Limits::LOW]];
    printf("%zu\n", sizeof a);
    printf("%zu\n", sizeof b);
    printf("%d\n", [] { return n; }());
    return 0;
}
