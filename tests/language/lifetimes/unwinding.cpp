// A throw destroys locals and the finished members of a failed object.
#include <cstdio>

struct Trace {
    int id;

    Trace(int n) : id(n) { printf("make %d\n", id); }

    ~Trace() { printf("drop %d\n", id); }
};

struct Failing {
    Trace part{2};

    Failing() { throw 3; }

    ~Failing() { puts("never"); }
};

int main() {
    try {
        Trace t(1);
        Failing f;
    } catch (int code) {
        printf("%d\n", code);
    }
    return 0;
}
