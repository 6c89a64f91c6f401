// A temporary lives to the end of its full expression.
#include <cstdio>

struct Trace {
    int id;

    Trace(int n) : id(n) { printf("make %d\n", id); }

    ~Trace() { printf("drop %d\n", id); }
};

int read(const Trace& t) { return t.id; }

int main() {
    printf("%d\n", read(Trace(1)));
    Trace(2);
    bool both = read(Trace(0)) && read(Trace(3));
    printf("%d\n", both);
    if (Trace(4).id) {
        puts("taken");
    }
    return 0;
}
