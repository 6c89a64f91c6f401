// Control falls through case labels until a break.
#include <cstdio>

int score(int v) {
    int n = 0;
    switch (v) {
    case 0:
        n += 1;
        [[fallthrough]];
    case 1:
        n += 10;
        break;
    default:
        n += 100;
    case 3:
    case 4:
        n += 1000;
    }
    return n;
}

int main() {
    for (int i = 0; i < 6; ++i) {
        printf("%d\n", score(i));
    }
    return 0;
}
