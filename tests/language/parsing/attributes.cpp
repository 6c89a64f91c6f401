// Attributes are accepted on functions, variables and types.
#include <cstdio>

[[nodiscard]] static inline int first([[maybe_unused]] int v) noexcept { return 1; }

__attribute__((always_inline)) inline int second(const int* __restrict p) { return *p; }

struct __attribute__((packed)) Tight {
    char a;
    int b;
};

typedef struct {
    char c;
} __attribute__((aligned(16))) Wide;

int main() {
    int v __attribute__((unused)) = 2;
    printf("%d\n", first(v) + second(&v));
    printf("%zu\n", sizeof(Tight));
    printf("%zu\n", alignof(Wide));
    return 0;
}
