// Using directives merge overloads, and using declarations hide outer names.
#include <cstdio>

namespace a {
int f(int) { return 1; }

int v = 10;
} // namespace a

namespace b {
int f(double) { return 2; }

int v = 20;
} // namespace b

using namespace a;

int main() {
    printf("%d\n", f(1.0));
    {
        using namespace b;
        using b::v;
        printf("%d\n", f(1.0));
        printf("%d\n", v);
    }
    printf("%d\n", v);
    return 0;
}
