// Continue in a do loop goes to the condition.
#include <cstdio>

int main() {
    int i = 0;
    do {
        if (i == 1 || i == 3) {
            continue;
        }
        printf("%d\n", i);
    } while (++i < 4);
    do {
        puts("once");
        continue;
    } while (false);
    printf("%d\n", i);
    return 0;
}
