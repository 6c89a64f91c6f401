// A template can be an argument of another template.
#include <cstdio>

template <typename T>
struct One {
    T v[1];
};

template <typename T>
struct Four {
    T v[4];
};

template <template <typename> class Store, typename T>
struct Pool {
    Store<T> store;
};

template <template <typename> class Store, typename T>
Store<double> widen(Store<T>) {
    return {};
}

int main() {
    printf("%zu\n", sizeof(Pool<One, int>));
    printf("%zu\n", sizeof(Pool<Four, short>));
    printf("%zu\n", sizeof(widen(Four<char>{})));
    return 0;
}
