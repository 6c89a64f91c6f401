// Operators group by precedence and associativity.
#include <cstdio>

int main() {
    int a = 6, b = 3, c = 2;
    printf("%d\n", a - b - c);
    printf("%d\n", 1 << b + c);
    printf("%d\n", a & b == c);
    printf("%d\n", a > b > c);
    printf("%d\n", a | b ^ c & a);
    printf("%d\n", !a + b);
    printf("%d\n", a < b ? 1 : b < c ? 2 : 3);
    printf("%zu\n", sizeof a + b);
    printf("%d\n", a++ + b);
    a = b += c;
    printf("%d\n", a);
    printf("%d\n", not a or (b and c));
    return 0;
}
