// A while condition may declare a variable or have side effects.
#include <cstdio>

int next() {
    static int left = 3;
    return left--;
}

int main() {
    while (int v = next()) {
        printf("%d\n", v);
    }
    int n = 3;
    while (n-- > 0) {
        printf("%d\n", n);
    }
    printf("%d\n", n);
    return 0;
}
