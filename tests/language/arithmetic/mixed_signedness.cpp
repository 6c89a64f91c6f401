// The usual conversions decide whether a mixed operation is unsigned.
#include <cstdint>
#include <cstdio>

int main() {
    int n = -6;
    uint32_t u = 4;
    int64_t wide = -6;
    printf("%d\n", n < u);
    printf("%d\n", wide < u);
    printf("%u\n", n / u);
    printf("%u\n", n % u);
    printf("%ld\n", wide / u);
    printf("%ld\n", static_cast<int64_t>(n * u));
    printf("%d\n", n < sizeof(int));
    printf("%u\n", u > 0 ? n : u);
    return 0;
}
