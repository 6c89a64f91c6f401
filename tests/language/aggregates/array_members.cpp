// Copying a struct copies the arrays inside it.
#include <cstdio>

struct Shape {
    int dims[2][2];
};

Shape doubled(Shape s) {
    for (auto& row : s.dims) {
        for (int& d : row) {
            d *= 2;
        }
    }
    return s;
}

int main() {
    Shape a = {{{1, 2}, {3, 4}}};
    Shape b = doubled(a);
    printf("%d\n", a.dims[1][1]);
    printf("%d\n", b.dims[1][1]);
    a = b;
    b.dims[0][0] = 0;
    printf("%d\n", a.dims[0][0]);
    return 0;
}
