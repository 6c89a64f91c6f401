// A reference is another name for its object.
#include <cstdio>

int& larger(int& a, int& b) { return a > b ? a : b; }

void addTwice(int& to, const int& v) {
    to += v;
    to += v;
}

int main() {
    int a = 1, b = 2;
    int& r = a;
    r = b;
    ++b;
    printf("%d\n", a);
    larger(a, b) = 9;
    printf("%d\n", b);
    addTwice(a, a);
    printf("%d\n", a);
    printf("%d\n", &r == &a);
    return 0;
}
