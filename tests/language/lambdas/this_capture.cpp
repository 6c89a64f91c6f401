// Capturing this shares the object, and capturing *this copies it.
#include <cstdio>

struct Meter {
    int v = 1;

    auto live() {
        return [this] { return v; };
    }

    auto frozen() {
        return [*this] { return v; };
    }
};

int main() {
    Meter m;
    auto a = m.live();
    auto b = m.frozen();
    m.v = 2;
    printf("%d\n", a());
    printf("%d\n", b());
    return 0;
}
