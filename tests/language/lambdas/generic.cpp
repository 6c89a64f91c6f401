// A generic lambda is instantiated for each argument type.
#include <cstdio>

int main() {
    auto halve = [](auto v) { return v / 2; };
    printf("%d\n", halve(5));
    printf("%.17g\n", halve(5.0));
    auto sum = [](auto... v) { return (v + ... + 0); };
    printf("%d\n", sum(1, 2, 3));
    auto width = [](const auto& v) { return sizeof(v); };
    printf("%zu\n", width('a'));
    printf("%zu\n", width("four"));
    printf("%d\n", sum());
    return 0;
}
