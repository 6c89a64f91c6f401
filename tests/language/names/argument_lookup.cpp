// A call also searches the namespaces of its arguments.
#include <cstdio>

template <typename T>
int measure(T v) {
    return size(v);
}

namespace geo {
struct Box {
    int n;
};

enum Unit { METRE };

int size(Box b) { return b.n; }

int size(Unit) { return -1; }

int operator+(Box a, Box b) { return a.n + b.n; }
} // namespace geo

int main() {
    geo::Box b{4};
    printf("%d\n", size(b));
    printf("%d\n", b + b);
    printf("%d\n", measure(geo::METRE));
    return 0;
}
