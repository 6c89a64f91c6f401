// Declarations with C linkage and repeated declarations name one entity.
#include <cstdio>

extern "C" int triple(int);
extern "C" {
int shared = 2;
}

namespace lib {
int next(int);
}

int lib::next(int v) { return v + 1; }

extern "C" int triple(int v) { return 3 * v; }

int main() {
    extern int shared;
    printf("%d\n", triple(lib::next(shared)));
    return 0;
}
