// Constants wrap and round as run-time values do.
#include <cstdint>
#include <cstdio>

constexpr uint32_t WRAPPED = 0u - 1;
constexpr int8_t NARROW = static_cast<int8_t>(200);
constexpr float THIRD = 1.0f / 3;
constexpr int QUOTIENT = -7 / 2;
static_assert(-7 % 2 == -1 && WRAPPED + 1 == 0);
static_assert(0.1f != 0.1);

int main() {
    printf("%u\n", WRAPPED);
    printf("%d\n", NARROW);
    printf("%.17g\n", THIRD);
    printf("%d\n", QUOTIENT);
    return 0;
}
