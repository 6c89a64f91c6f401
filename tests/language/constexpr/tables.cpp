// A table computed at compile time can be indexed at run time.
#include <cstdio>

template <int N>
struct Squares {
    int v[N];

    constexpr Squares() : v{} {
        for (int i = 0; i < N; ++i) {
            v[i] = i * i;
        }
    }
};

constexpr Squares<5> TABLE;
static_assert(TABLE.v[4] == 16);

int main() {
    for (int v : TABLE.v) {
        printf("%d\n", v);
    }
    return 0;
}
