// Class arguments are deduced from constructors and guides.
#include <cstdio>

template <typename T>
struct Box {
    T v;

    Box(T n) : v(n) {}

    Box doubled() const { return Box(v * 2); }
};

Box(char) -> Box<int>;

int main() {
    Box a(1.25);
    Box b{'d'};
    Box c = a;
    printf("%.17g\n", c.doubled().v);
    printf("%d\n", b.doubled().v);
    printf("%zu\n", sizeof b);
    return 0;
}
