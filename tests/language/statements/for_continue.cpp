// Continue runs the step of a for loop.
#include <cstdio>

int main() {
    for (int i = 0, j = 9; i < j; ++i, --j) {
        if (i % 2) {
            continue;
        }
        printf("%d\n", i * j);
    }
    int n = 0;
    for (;;) {
        if (++n == 3) {
            break;
        }
    }
    printf("%d\n", n);
    return 0;
}
