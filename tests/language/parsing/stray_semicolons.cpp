// A semicolon may follow a function's body, and braces after a variable are still its initialiser.
#include <cstdio>

struct Counter {
    Counter() : step{2} {};
    int next() { return value += step; };
    auto peek() const -> int { return value; };
    int value{1}, step;
};

int twice(int n) { return 2 * n; };
int (*chosen)(int){twice};

int main() {
    Counter counter;
    printf("%d\n", counter.next());
    printf("%d\n", chosen(counter.peek()));
    return 0;
};
