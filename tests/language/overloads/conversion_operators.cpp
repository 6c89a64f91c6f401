// Conversion operators feed built-in operators and conditions.
#include <cstdio>
#include <type_traits>

struct Length {
    int v;

    operator int() const { return v; }
};

struct Handle {
    int id;

    explicit operator bool() const { return id >= 0; }
};

int main() {
    Length n{2};
    int v[] = {5, 6, 7};
    printf("%d\n", v[n]);
    printf("%.17g\n", n * 1.25);
    Handle h{-1};
    printf("%d\n", h ? 1 : 0);
    printf("%d\n", !h);
    printf("%d\n", std::is_convertible_v<Handle, bool>);
    return 0;
}
