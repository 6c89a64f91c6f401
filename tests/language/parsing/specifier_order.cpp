// Specifiers and qualifiers may stand between the words of a type.
#include <cstdio>

unsigned static int wrapped = -1;
long typedef long Wide;

struct Limits {
    unsigned static constexpr char most = 200;
    short mutable unsigned count;
};

long inline unsigned twice(int n) { return 2 * n; }

int main() {
    unsigned const static volatile long all = -1;
    const Limits limits{};
    limits.count = -1;
    printf("%u %zu %d %d %lu %lu\n", wrapped, sizeof(Wide), Limits::most, limits.count, twice(4), all);
}
