// Default template arguments may use earlier parameters.
#include <cstdio>

template <typename T = float, typename Sum = T, int N = 32 / sizeof(T)>
struct Block {
    static int lanes() { return N; }

    Sum sum;
};

template <typename T, bool NEGATE = false>
T pass(T v) {
    return NEGATE ? -v : v;
}

int main() {
    printf("%d\n", Block<>::lanes());
    printf("%d\n", Block<short>::lanes());
    printf("%zu\n", sizeof(Block<char, double>));
    printf("%d\n", pass(2));
    printf("%d\n", pass<int, true>(2));
    return 0;
}
