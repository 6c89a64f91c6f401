// Conversion to bool gives one or zero, and logical operators stop early.
#include <cstdio>

bool say(int v) {
    printf("%d\n", v);
    return v;
}

int main() {
    bool b = 256;
    printf("%d\n", b + b);
    b += 2;
    printf("%d\n", b);
    printf("%d\n", say(0) && say(1));
    printf("%d\n", say(2) || say(3));
    printf("%d\n", say(4) && say(5));
    printf("%d\n", !7);
    return 0;
}
