// Floats truncate to integers, and integers round to the nearest float.
#include <cstdint>
#include <cstdio>

int main() {
    float f = -2.9f;
    int odd = 16777217;
    uint64_t top = ~0UL;
    printf("%d\n", static_cast<int>(f));
    printf("%.17g\n", static_cast<float>(odd));
    printf("%.17g\n", static_cast<float>(odd + 2));
    printf("%.17g\n", static_cast<double>(top));
    printf("%d\n", odd == 16777216.0f);
    printf("%ld\n", static_cast<int64_t>(1e15 + 0.75));
    printf("%d\n", static_cast<bool>(0.25));
    return 0;
}
