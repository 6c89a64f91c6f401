// Inside a switch, continue belongs to the loop and break to the switch.
#include <cstdio>

int main() {
    for (int i = 0; i < 5; ++i) {
        switch (i % 3) {
        case 0:
            continue;
        case 1:
            if (i > 2) {
                break;
            }
            puts("one");
            break;
        default:
            puts("two");
        }
        printf("%d\n", i);
    }
    return 0;
}
