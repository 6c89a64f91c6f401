// Plain enumerators count up and convert to integers.
#include <cstdio>

enum Pipe { SCALAR, VECTOR = 5, CUBE, ALL = VECTOR | CUBE };

enum { SLOTS = 3 };

int main() {
    int slots[SLOTS] = {CUBE, ALL};
    Pipe p = static_cast<Pipe>(VECTOR + 1);
    printf("%d\n", p == CUBE);
    printf("%d\n", slots[1]);
    printf("%d\n", Pipe::SCALAR);
    printf("%zu\n", sizeof(Pipe));
    printf("%d\n", p * 2);
    return 0;
}
