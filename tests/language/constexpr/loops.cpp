// Constant evaluation runs loops, switches and recursion.
#include <cstdio>
#include <type_traits>

constexpr int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }

constexpr int oddDigits(int n) {
    int count = 0;
    for (; n; n /= 10) {
        switch (n % 2) {
        case 0:
            continue;
        default:
            ++count;
        }
    }
    return count;
}

static_assert(gcd(84, 36) == 12);

int main() {
    char a[oddDigits(12357)];
    printf("%zu\n", sizeof a);
    printf("%d\n", std::integral_constant<int, gcd(35, 21)>::value);
    return 0;
}
