// Static objects are built once and destroyed after main in reverse order.
#include <cstdio>

struct Trace {
    int id;

    Trace(int n) : id(n) { printf("make %d\n", id); }

    ~Trace() { printf("drop %d\n", id); }
};

Trace global(1);

void touch(int id) { static Trace local(id); }

int main() {
    puts("main");
    touch(2);
    touch(3);
    return 0;
}
