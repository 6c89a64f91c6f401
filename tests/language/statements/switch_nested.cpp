// Nested switches keep their own labels.
#include <cstdio>
#include <initializer_list>

int pick(int a, char b) {
    switch (a) {
    case -1: {
        switch (b) {
        case 'x':
            return 1;
        case 'y':
            break;
        default:
            return 2;
        }
        return 3;
    }
    case 1 << 2:
        return 4;
    }
    return 5;
}

int main() {
    printf("%d\n", pick(-1, 'x'));
    printf("%d\n", pick(-1, 'y'));
    printf("%d\n", pick(-1, 'z'));
    printf("%d\n", pick(4, 'x'));
    printf("%d\n", pick(0, 'x'));
    return 0;
}
