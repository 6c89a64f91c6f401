// A product is widened only if an operand is widened first.
#include <cstdint>
#include <cstdio>

int main() {
    uint32_t rows = 100000, cols = 100000;
    uint64_t late = rows * cols;
    uint64_t early = static_cast<uint64_t>(rows) * cols;
    printf("%lu\n", late);
    printf("%lu\n", early);
    uint64_t hash = 14695981039346656037UL;
    for (int i = 0; i < 4; ++i) {
        hash = (hash ^ i) * 1099511628211UL;
    }
    printf("%lu\n", hash);
    return 0;
}
