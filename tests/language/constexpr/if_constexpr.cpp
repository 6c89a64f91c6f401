// A discarded branch is not instantiated.
#include <cstdio>
#include <type_traits>

template <typename T>
auto unwrap(T v) {
    if constexpr (std::is_pointer_v<T>) {
        return *v;
    } else if constexpr (std::is_class_v<T>) {
        return v.inner;
    } else {
        static_assert(std::is_arithmetic_v<T>);
        return v;
    }
}

struct Box {
    double inner;
};

int main() {
    int n = 3;
    printf("%d\n", unwrap(&n));
    printf("%.17g\n", unwrap(Box{1.5}));
    printf("%ld\n", unwrap(7L));
    return 0;
}
