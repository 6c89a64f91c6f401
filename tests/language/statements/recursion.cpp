// Recursive calls have their own locals and share static ones.
#include <cstdio>

bool odd(int n);

bool even(int n) { return n == 0 || odd(n - 1); }

bool odd(int n) { return n != 0 && even(n - 1); }

int calls() {
    static int n = 0;
    return ++n;
}

int fib(int n) {
    calls();
    return n < 2 ? n : fib(n - 1) + fib(n - 2);
}

int main() {
    printf("%d\n", even(11));
    printf("%d\n", fib(10));
    printf("%d\n", calls());
    return 0;
}
