// A pack is consumed one argument at a time.
#include <cstdio>

void show() { puts("end"); }

template <typename T, typename... Rest>
void show(T first, Rest... rest) {
    printf("%.17g\n", static_cast<double>(first));
    printf("%zu\n", sizeof...(rest));
    show((rest * 2)...);
}

int main() {
    show(1, 2.5, 3L);
    return 0;
}
