// A backward goto forms a loop.
#include <cstdio>

int main() {
    int n = 6, steps = 0;
again:
    if (n == 1) {
        goto end;
    }
    n = n % 2 ? 3 * n + 1 : n / 2;
    ++steps;
    goto again;
end:
    printf("%d\n", steps);
    return 0;
}
