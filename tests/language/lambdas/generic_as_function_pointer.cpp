// A generic lambda that captures nothing converts to each function pointer that fits it.
#include <cstdio>

int apply(int (*function)(int, int)) { return function(3, 4); }

int main() {
    auto halve = [](auto n) { return n / 2; };
    int (*whole)(int) = halve;
    double (*real)(double) = halve;
    auto bump = static_cast<void (*)(int&)>([](auto& n) { ++n; });
    int count = 1;
    bump(count);
    printf("%d %g %d %d\n", whole(5), real(5), count, apply([](auto... n) { return (n * ...); }));
}
