// Inner braces may be left out, and missing members become zero.
#include <cstdio>

struct Point {
    int x, y;
};

struct Path {
    Point points[2];
    int closed;
};

int main() {
    Path a = {1, 2, 3};
    printf("%d\n", a.points[1].x);
    printf("%d\n", a.points[1].y);
    Path b = {{{1}, {2}}, 1};
    printf("%d\n", b.points[1].x);
    printf("%d\n", b.closed);
    Point p{8, 9};
    Path c = {p, 4, 5, 6};
    printf("%d\n", c.points[0].y);
    printf("%d\n", c.closed);
    Point list[] = {1, 2, 3, 4, 5};
    printf("%zu\n", sizeof list);
    return 0;
}
