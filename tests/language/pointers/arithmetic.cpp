// Pointer arithmetic counts in elements.
#include <cstdint>
#include <cstdio>

int main() {
    int64_t v[] = {10, 20, 30, 40, 50};
    int64_t* p = v + 3;
    printf("%ld\n", p[-2]);
    printf("%ld\n", *(1 + p));
    printf("%ld\n", *p--);
    printf("%ld\n", *--p);
    printf("%ld\n", 2 [v]);
    printf("%td\n", v - p);
    printf("%d\n", p < v + 5);
    printf("%td\n", (char*)p - (char*)v);
    return 0;
}
