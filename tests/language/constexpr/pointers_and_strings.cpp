// Constant evaluation follows pointers and references.
#include <cstdio>

constexpr unsigned hash(const char* s) {
    unsigned h = 7;
    while (*s) {
        h = h * 1000003 + *s++;
    }
    return h;
}

constexpr void bump(int& v) { ++v; }

constexpr int bumped() {
    int v[2] = {1, 2};
    bump(*(v + 1));
    return v[1];
}

static_assert(bumped() == 3);

int main() {
    switch (hash("mul")) {
    case hash("add"):
        puts("add");
        break;
    case hash("mul"):
        puts("mul");
        break;
    }
    printf("%u\n", hash("mul"));
    return 0;
}
