// Variable templates have one object for each argument list.
#include <cstdio>

template <typename T>
constexpr T third = T(1) / 3;
template <typename T>
constexpr int depth = 0;
template <typename T>
constexpr int depth<T*> = 1 + depth<T>;
template <typename T>
int uses = 0;

int main() {
    printf("%.17g\n", third<float>);
    printf("%.17g\n", third<double>);
    printf("%d\n", depth<int**>);
    ++uses<int>;
    printf("%d\n", uses<int>);
    printf("%d\n", uses<char>);
    return 0;
}
