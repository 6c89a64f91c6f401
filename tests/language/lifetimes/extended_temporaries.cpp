// A temporary bound to a reference lives as long as the reference.
#include <cstdio>

struct Trace {
    int id;

    Trace(int n) : id(n) { printf("make %d\n", id); }

    ~Trace() { printf("drop %d\n", id); }
};

int main() {
    {
        const Trace& a = Trace(1);
        Trace&& b = Trace(2);
        b.id = 5;
        printf("%d\n", a.id + b.id);
    }
    const double& converted = 3;
    printf("%.17g\n", converted);
    return 0;
}
