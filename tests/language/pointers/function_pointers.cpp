// Functions can be stored, passed and returned.
#include <cstdio>

int add(int a, int b) { return a + b; }

int mul(int a, int b) { return a * b; }

using Op = int (*)(int, int);

Op choose(bool sum) { return sum ? add : mul; }

int main() {
    int (*table[2])(int, int) = {add, &mul};
    printf("%d\n", table[0](3, 4));
    printf("%d\n", (*table[1])(3, 4));
    printf("%d\n", choose(false)(5, 6));
    printf("%d\n", choose(true) == add);
    int (&ref)(int, int) = add;
    printf("%d\n", ref(1, 1));
    return 0;
}
