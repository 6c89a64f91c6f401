// Classes can be declared in classes and functions.
#include <cstdio>

class Outer {
    int secret = 4;

public:
    struct Inner;
};

struct Outer::Inner {
    int peek(const Outer& o) { return o.secret; }
};

int main() {
    struct Local {
        int factor;

        int apply(int v) const { return v * factor; }
    };

    Outer::Inner inner;
    printf("%d\n", Local{3}.apply(inner.peek(Outer())));
    return 0;
}
