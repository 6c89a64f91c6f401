// A value stored to a half rounds to the nearest, ties to even.
#include <cstdio>

#ifndef __ASCEMU__
using half = _Float16;
#endif

int main() {
    float inputs[] = {0.1f, 2049.0f, 2051.0f, 65504.0f, 65520.0f, 1e-7f};
    for (float v : inputs) {
        half h = static_cast<half>(v);
        printf("%.9g\n", static_cast<float>(h));
    }
    printf("%zu\n", sizeof(half));
    return 0;
}
