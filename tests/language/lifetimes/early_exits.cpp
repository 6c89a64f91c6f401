// Continue, break, return and goto destroy the locals they leave.
#include <cstdio>

struct Trace {
    int id;

    Trace(int n) : id(n) { printf("make %d\n", id); }

    ~Trace() { printf("drop %d\n", id); }
};

int run() {
    for (int i = 0; i < 3; ++i) {
        Trace t(i);
        if (i == 0) {
            continue;
        }
        break;
    }
    {
        Trace t(7);
        goto out;
    }
out:
    Trace last(9);
    return last.id;
}

int main() {
    printf("%d\n", run());
    return 0;
}
