// Declarators bind inside out, and each in a list stands alone.
#include <cstdio>

int row[3] = {1, 2, 3};

int (*whole())[3] { return &row; }

int one() { return 1; }

int (*pick(int))() { return one; }

typedef int Triple[3], *Pointer;

int main() {
    int n = 5, *p = &n, &r = n, *many[2] = {p, row};
    printf("%d\n", *many[1] + r);
    printf("%d\n", (*whole())[2]);
    printf("%d\n", pick(0)());
    printf("%zu\n", sizeof(Triple));
    printf("%zu\n", sizeof(int* [3]));
    printf("%zu\n", sizeof(int (*)[3]));
    long unsigned const int odd = 7;
    printf("%lu\n", odd);
    return 0;
}
