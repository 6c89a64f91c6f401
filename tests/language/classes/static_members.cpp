// Static members are shared by all objects.
#include <cstdio>

struct Counter {
    static int made;
    static inline int step = 2;
    static const int table[2];

    Counter() { made += step; }

    static int count() { return made; }
};

int Counter::made = 10;
const int Counter::table[2] = {4, 5};

int main() {
    Counter a, b;
    printf("%d\n", Counter::count());
    a.made = 1;
    printf("%d\n", b.count());
    printf("%d\n", Counter::table[1]);
    return 0;
}
