// An exact match beats a promotion, which beats a conversion.
#include <cstdint>
#include <cstdio>

void f(int) { puts("int"); }

void f(unsigned) { puts("unsigned"); }

void f(long) { puts("long"); }

void f(double) { puts("double"); }

enum Plain { ONE };

int main() {
    f('a');
    f(true);
    f(uint16_t{1});
    f(1u);
    f(1L);
    f(1.0f);
    f(ONE);
    return 0;
}
