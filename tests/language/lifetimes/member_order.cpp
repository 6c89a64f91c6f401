// Bases come first, then members in declaration order.
#include <cstdio>

struct Trace {
    int id;

    Trace(int n) : id(n) { printf("make %d\n", id); }

    ~Trace() { printf("drop %d\n", id); }
};

struct Whole : Trace {
    Trace first, second;

    Whole() : second(3), first(2), Trace(1) { puts("body"); }

    ~Whole() { puts("end"); }
};

int main() {
    Whole w;
    return 0;
}
