// Braces build arguments, results and assigned values.
#include <cstdint>
#include <cstdio>

struct Params {
    uint16_t count, length;

    Params(uint16_t c, uint16_t l = 32) : count(c), length(l) {}
};

int bytes(const Params& p) { return p.count * p.length; }

Params standard() { return {2, 8}; }

int main() {
    printf("%d\n", bytes({3, 4}));
    printf("%d\n", bytes({3}));
    Params p = standard();
    printf("%d\n", bytes(p));
    p = {p.length, p.count};
    printf("%d\n", p.count);
    return 0;
}
