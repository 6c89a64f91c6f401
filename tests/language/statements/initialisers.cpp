// The initialiser of an if or switch is visible in every branch.
#include <cstdio>

int main() {
    int v = 100;
    if (int v = 3; v > 5) {
        puts("large");
    } else if (int w = v * 2; w > 5) {
        printf("%d\n", v + w);
    }
    switch (int k = v / 50; k) {
    case 2:
        printf("%d\n", k);
        break;
    default:
        puts("other");
    }
    printf("%d\n", v);
    return 0;
}
