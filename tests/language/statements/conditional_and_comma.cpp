// The conditional operator evaluates one arm and can be an lvalue.
#include <cstdio>

int say(int v) {
    printf("%d\n", v);
    return v;
}

int main() {
    int a = 1, b = 2;
    (a < b ? a : b) = 10;
    printf("%d\n", a);
    int c = a > b ? say(3) : say(4);
    int d = (say(5), say(6));
    printf("%d\n", c + d);
    printf("%.17g\n", a > b ? 1 : 2.5);
    a < b ? (void)say(7) : (void)0;
    return 0;
}
