// A prvalue initialises its target without a copy.
#include <cstdio>

struct Pinned {
    Pinned* self;

    Pinned() : self(this) {}

    Pinned(const Pinned&) = delete;

    ~Pinned() { puts("drop"); }
};

Pinned make() { return Pinned(); }

Pinned relay() { return make(); }

int main() {
    Pinned p = relay();
    printf("%d\n", p.self == &p);
    return 0;
}
