// New builds objects and delete destroys them, arrays in reverse.
#include <cstdio>

struct Trace {
    int id;

    Trace(int n) : id(n) { printf("make %d\n", id); }

    ~Trace() { printf("drop %d\n", id); }
};

int main() {
    Trace* one = new Trace(1);
    Trace* many = new Trace[2]{2, 3};
    delete one;
    delete[] many;
    int n = 4;
    int* zeros = new int[n]();
    printf("%d\n", zeros[3]);
    delete[] zeros;
    Trace* none = nullptr;
    delete none;
    return 0;
}
