// Constructors and conversion operators can be templates.
#include <cstdio>

template <typename T>
struct Box {
    T v;

    Box(T n) : v(n) {}

    template <typename U>
    Box(const Box<U>& o) : v(static_cast<T>(o.v)) {}
};

struct Width {
    template <typename T>
    operator T() const {
        return sizeof(T);
    }
};

int main() {
    Box<int> b = Box<double>(2.75);
    printf("%d\n", b.v);
    short s = Width();
    double d = Width();
    printf("%d\n", s);
    printf("%.17g\n", d);
    return 0;
}
