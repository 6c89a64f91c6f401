// Single operations on halves round when stored.
#include <cstdio>

#ifndef __ASCEMU__
using half = _Float16;
#endif

int main() {
    half a = static_cast<half>(1.1f);
    half b = static_cast<half>(3);
    half sum = a + b;
    half product = a * b;
    half quotient = a / b;
    printf("%.9g\n", static_cast<float>(sum));
    printf("%.9g\n", static_cast<float>(product));
    printf("%.9g\n", static_cast<float>(quotient));
    printf("%d\n", a < b);
    printf("%d\n", static_cast<int>(sum));
    return 0;
}
