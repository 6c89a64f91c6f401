// Locals are destroyed in reverse order at the end of their block.
#include <cstdio>

struct Trace {
    int id;

    Trace(int n) : id(n) { printf("make %d\n", id); }

    ~Trace() { printf("drop %d\n", id); }
};

int main() {
    Trace a(1);
    {
        Trace b(2), c(3);
    }
    Trace d(4);
    return 0;
}
