// Empty bases take no room, and a polymorphic class holds a pointer.
#include <cstdio>

struct Empty {};

struct Small : Empty {
    int v;
};

struct Holder {
    Empty e;
    int v;
};

struct Dynamic {
    virtual void run() {}

    int v;
};

int main() {
    printf("%zu\n", sizeof(Empty));
    printf("%zu\n", sizeof(Small));
    printf("%zu\n", sizeof(Holder));
    printf("%zu\n", sizeof(Dynamic));
    return 0;
}
