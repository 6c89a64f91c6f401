// A nested type takes no part in deduction.
#include <cstdio>

template <typename T>
struct Identity {
    using Type = T;
};

template <typename T>
T scale(T v, typename Identity<T>::Type by) {
    return v * by;
}

int main() {
    printf("%d\n", scale(3, 2.9));
    printf("%.17g\n", scale(1.5, 2));
    return 0;
}
