// Words that Python reserves are ordinary names.
#include <cstdio>

struct None {
    int self, def;

    int pass(int in) { return self + def + in; }
};

int lambda(int from, int is) { return from - is; }

int main() {
    None True{1, 2};
    int len = 3, range = 4, yield = 5, print = 6;
    printf("%d\n", True.pass(len));
    printf("%d\n", lambda(range, yield));
    printf("%d\n", print);
    return 0;
}
