// A literal's base and suffix decide its value and type.
#include <cstdio>

int main() {
    printf("%d\n", 017);
    printf("%d\n", 0b1010);
    printf("%d\n", 1'000'000);
    printf("%zu\n", sizeof(2147483648));
    printf("%zu\n", sizeof(0x80000000));
    printf("%d\n", -0x80000000 > 0);
    printf("%.17g\n", 0x1.8p3);
    printf("%.17g\n", .5e-1f);
    printf("%d\n", '\x41');
    printf("%d\n", '\101' + '\n');
    printf("%zu\n", sizeof('a'));
    return 0;
}
