// A recursive class stores one member for each type of a pack.
#include <cstdio>

template <typename... T>
struct Tuple {};

template <typename H, typename... T>
struct Tuple<H, T...> {
    H head;
    Tuple<T...> tail;

    Tuple(H h, T... t) : head(h), tail(t...) {}
};

template <int I, typename T>
auto& get(T& t) {
    if constexpr (I == 0) {
        return t.head;
    } else {
        return get<I - 1>(t.tail);
    }
}

int main() {
    Tuple<int, double, char> t(1, 2.5, 'c');
    get<1>(t) *= 3;
    printf("%.17g\n", get<1>(t));
    printf("%d\n", get<2>(t));
    return 0;
}
