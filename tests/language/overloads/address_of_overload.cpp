// The target type picks one function from an overload set.
#include <cstdio>

int twice(int v) { return 2 * v; }

double twice(double v) { return 2 * v + 0.5; }

template <typename T>
T same(T v) {
    return v;
}

int apply(int (*f)(int)) { return f(4); }

int main() {
    double (*real)(double) = twice;
    printf("%.17g\n", real(1));
    printf("%d\n", apply(twice));
    printf("%d\n", apply(same));
    printf("%.17g\n", static_cast<double (*)(double)>(twice)(2));
    return 0;
}
