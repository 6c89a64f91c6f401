// Placement new builds an object in given storage.
#include <cstdio>
#include <new>

struct Trace {
    int id;

    Trace(int n) : id(n) { printf("make %d\n", id); }

    ~Trace() { printf("drop %d\n", id); }
};

int main() {
    alignas(Trace) unsigned char storage[sizeof(Trace)];
    for (int i = 1; i < 3; ++i) {
        Trace* t = new (storage) Trace(i);
        printf("%d\n", (void*)t == storage);
        t->~Trace();
    }
    return 0;
}
