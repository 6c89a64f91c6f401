// The most specialised matching pattern is used.
#include <cstdio>

template <typename A, typename B>
struct Kind {
    static constexpr int id = 0;
};

template <typename T>
struct Kind<T, T> {
    static constexpr int id = 1;
};

template <typename A, typename B>
struct Kind<A*, B> {
    static constexpr int id = 2;
};

template <typename T>
struct Kind<T*, T*> {
    static constexpr int id = 3;
};

int main() {
    printf("%d\n", Kind<int, char>::id);
    printf("%d\n", Kind<int, int>::id);
    printf("%d\n", Kind<int*, char*>::id);
    printf("%d\n", Kind<int*, int*>::id);
    printf("%d\n", Kind<const int, int>::id);
    return 0;
}
