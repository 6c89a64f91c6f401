// Parentheses hold a cast only if the name inside is a type.
#include <cstdio>

typedef int Whole;

int main() {
    double d = 2.5;
    double* p = &d;
    int n = 4;
    printf("%d\n", (Whole)*p);
    printf("%.17g\n", (n)*d);
    printf("%d\n", (Whole)-d);
    printf("%.17g\n", (n)-d);
    printf("%d\n", (n) & 6);
    printf("%.17g\n", (Whole)d * d);
    printf("%d\n", Whole(d) * n);
    return 0;
}
