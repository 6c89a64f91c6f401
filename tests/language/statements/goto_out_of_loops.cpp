// A goto leaves several loops at once.
#include <cstdio>

int main() {
    int i, j;
    for (i = 1; i < 9; ++i) {
        for (j = 1; j < 9; ++j) {
            if (i * j == 12) {
                goto found;
            }
            if (j > i) {
                goto nextRow;
            }
        }
    nextRow:
        printf("%d\n", i);
    }
    puts("none");
found:
    printf("%d\n", i);
    printf("%d\n", j);
    return 0;
}
