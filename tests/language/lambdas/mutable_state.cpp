// A mutable lambda owns state that is copied with it.
#include <cstdio>

int main() {
    int n = 0;
    auto next = [n]() mutable { return ++n; };
    printf("%d\n", next());
    auto fork = next;
    printf("%d\n", next());
    printf("%d\n", next());
    printf("%d\n", fork());
    printf("%d\n", n);
    printf("%d\n", fork());
    return 0;
}
