// The address of a member or parameter refers to that very object.
#include <cstdio>

struct Point {
    int x, y;
};

int bump(int v) {
    int* p = &v;
    ++*p;
    return v;
}

int main() {
    Point a{1, 2};
    int* y = &a.y;
    a = Point{3, 4};
    printf("%d\n", *y);
    *y = 8;
    printf("%d\n", a.y);
    printf("%d\n", bump(a.x));
    printf("%d\n", a.x);
    printf("%d\n", reinterpret_cast<Point*>(&a.x)->y);
    return 0;
}
