// Null tests, const_cast and volatile access.
#include <cstdio>

int readOr(const int* p, int other) { return p ? *p : other; }

int main() {
    int n = 4;
    const int* view = &n;
    *const_cast<int*>(view) = 5;
    printf("%d\n", readOr(view, 0));
    printf("%d\n", readOr(nullptr, -1));
    int* none = 0;
    printf("%d\n", !none);
    printf("%d\n", none == NULL);
    volatile int* shared = &n;
    *shared = *shared + 1;
    printf("%d\n", n);
    return 0;
}
