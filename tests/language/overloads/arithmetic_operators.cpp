// Operators can be members or free functions.
#include <cstdio>

struct Vec {
    int x, y;

    Vec operator-() const { return {-x, -y}; }

    Vec& operator+=(Vec o) {
        x += o.x;
        y += o.y;
        return *this;
    }
};

Vec operator+(Vec a, Vec b) { return a += b; }

Vec operator*(int k, Vec v) { return {k * v.x, k * v.y}; }

int main() {
    Vec a{1, 2};
    Vec b = -a + 3 * a;
    printf("%d\n", b.y);
    printf("%d\n", a.x);
    printf("%d\n", a.operator-().x);
    printf("%d\n", operator+(a, b).x);
    return 0;
}
