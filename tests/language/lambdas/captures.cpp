// A value capture is a snapshot and a reference capture is live.
#include <cstdio>

int main() {
    int a = 1, b = 10;
    auto copies = [=] { return a + b; };
    auto refs = [&] { return a + b; };
    auto mixed = [a, &b] { return a + b; };
    a = 2;
    b = 20;
    printf("%d\n", copies());
    printf("%d\n", refs());
    printf("%d\n", mixed());
    return 0;
}
