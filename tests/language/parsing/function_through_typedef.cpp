// A name for a function's type declares functions.
#include <cstdio>

typedef int Unary(int);
using Action = void();

Unary twice, *chosen;
static Action greet;
decltype(twice) negated;

struct Counter {
    int count;
    Unary plus;
    static Unary square;
};

int main() {
    Unary later;
    chosen = twice;
    greet();
    printf("%d %d %d %d %d\n", chosen(2), negated(3), Counter{4}.plus(1), Counter::square(5), later(6));
}

int twice(int n) { return 2 * n; }
int negated(int n) { return -n; }
int later(int n) { return n + 100; }
static void greet() { puts("hello"); }
int Counter::plus(int n) { return count + n; }
int Counter::square(int n) { return n * n; }
