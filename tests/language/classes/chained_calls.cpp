// Returning *this chains calls, and mutable members change in const ones.
#include <cstdio>

struct Builder {
    int v = 0;
    mutable int reads = 0;

    Builder& add(int n) {
        v = v * 10 + n;
        return *this;
    }

    Builder copy() const {
        ++reads;
        return *this;
    }
};

int main() {
    Builder b;
    b.add(1).add(2);
    const Builder& view = b;
    printf("%d\n", view.copy().add(3).v);
    printf("%d\n", b.v);
    printf("%d\n", b.reads);
    return 0;
}
