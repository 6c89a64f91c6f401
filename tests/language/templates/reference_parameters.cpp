// A constexpr object can be passed to a template by reference.
#include <cstdio>

struct Config {
    bool transpose;
    int depth;
};

constexpr Config NORMAL{false, 2};
constexpr Config DEEP{true, 4};

template <const Config& C = NORMAL>
struct Matmul {
    int slots[C.depth];

    static int mode() {
        if constexpr (C.transpose) {
            return -C.depth;
        } else {
            return C.depth;
        }
    }
};

int main() {
    printf("%d\n", Matmul<>::mode());
    printf("%d\n", Matmul<DEEP>::mode());
    printf("%zu\n", sizeof(Matmul<DEEP>));
    return 0;
}
