// An alias template names the same type as its expansion.
#include <cstdio>
#include <type_traits>

template <typename T, int N>
struct Array {
    T v[N];
};

template <typename T>
using Pair = Array<T, 2>;
template <typename T>
using Sum = std::conditional_t<(sizeof(T) < 4), int, T>;

template <typename T>
Sum<T> add(Pair<T> p) {
    return p.v[0] + p.v[1];
}

int main() {
    printf("%d\n", add(Array<char, 2>{{100, 100}}));
    printf("%.17g\n", add(Pair<double>{{0.5, 1}}));
    printf("%d\n", std::is_same_v<Pair<int>, Array<int, 1 + 1>>);
    return 0;
}
