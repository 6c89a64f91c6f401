// A base reaches its derived class through a template argument.
#include <cstdio>

template <typename Kernel>
struct Pipeline {
    int steps = 2;

    void run() {
        for (int i = 0; i < steps; ++i) {
            static_cast<Kernel*>(this)->compute(i);
        }
    }
};

struct Offset : Pipeline<Offset> {
    int by = 10;

    void compute(int i) { printf("%d\n", i + by); }
};

int main() {
    Offset op;
    op.run();
    return 0;
}
