// A pair can be returned, swapped and unpacked.
#include <cstdio>
#include <utility>

std::pair<int, float> measure() { return {3, 1.5f}; }

int main() {
    auto [count, mean] = measure();
    printf("%d\n", count);
    printf("%.9g\n", mean);
    std::pair<int, int> p(1, 2);
    std::swap(p.first, p.second);
    auto& [a, b] = p;
    b += 5;
    printf("%d\n", a);
    printf("%d\n", p.second);
    return 0;
}
