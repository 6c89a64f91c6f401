// Each float operation rounds to single precision.
#include <cstdio>

int main() {
    float a = 0.1f, big = 16777216.0f;
    printf("%.17g\n", a);
    printf("%.17g\n", a * 3);
    printf("%.17g\n", a * 3.0);
    printf("%.17g\n", big + 1.0f - big);
    printf("%.17g\n", big + 1.0 - big);
    printf("%d\n", a == 0.1);
    float sum = 0;
    for (int i = 0; i < 100; ++i) {
        sum += a;
    }
    printf("%.17g\n", sum);
    return 0;
}
