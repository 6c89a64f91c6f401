// Infinity, NaN, negative zero and subnormals follow IEEE 754.
#include <cstdio>

int main() {
    float big = 3e38f, zero = 0.0f, tiny = 1e-38f;
    float inf = big * 2;
    float nan = inf - inf;
    printf("%.9g\n", inf);
    printf("%.9g\n", -1 / inf);
    printf("%.9g\n", -zero);
    printf("%d\n", nan == nan);
    printf("%d\n", nan != nan);
    printf("%d\n", nan < 1 || nan >= 1);
    printf("%.9g\n", tiny / 1000);
    return 0;
}
