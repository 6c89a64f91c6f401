// Member bodies see members that are declared later.
#include <cstdio>

struct Kernel {
    int run(int by = STEP) {
        Local l{by};
        return scale<2>(l.v) + offset;
    }

    int offset = start();

    template <int N>
    int scale(int v) {
        return N * v;
    }

    static int start() { return 100; }

    struct Local {
        int v;
    };

    static constexpr int STEP = 4;
};

int main() {
    printf("%d\n", Kernel().run());
    return 0;
}
