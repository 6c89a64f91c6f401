// Casting to a second base adjusts the pointer.
#include <cstdio>

struct Left {
    int l = 1;
};

struct Right {
    int r = 2;

    void bump() { ++r; }
};

struct Both : Left, Right {
    int own = 3;
};

int main() {
    Both b;
    Right* r = &b;
    r->bump();
    b.bump();
    printf("%d\n", b.r);
    printf("%d\n", static_cast<Both*>(r)->own);
    printf("%d\n", (void*)r == (void*)&b);
    Both* none = nullptr;
    r = none;
    printf("%d\n", r == nullptr);
    return 0;
}
