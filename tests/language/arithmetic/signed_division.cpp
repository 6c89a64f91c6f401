// Division truncates towards zero and the remainder has the sign of the dividend.
#include <cstdint>
#include <cstdio>

int main() {
    int tops[] = {7, -7, 0};
    int bottoms[] = {2, -2, 9};
    for (int a : tops) {
        for (int b : bottoms) {
            printf("%d\n", a / b);
            printf("%d\n", a % b);
        }
    }
    int64_t big = -9007199254740993;
    printf("%ld\n", big / 1);
    printf("%ld\n", big % 10);
    return 0;
}
