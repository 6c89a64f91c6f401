// Two closing angles end two templates unless they are in parentheses.
#include <cstdio>

template <typename T>
struct Box {
    T v;
};

template <int N>
struct Number {
    static constexpr int value = N;
};

int main() {
    Box<Box<Box<int>>> deep{{{64}}};
    printf("%d\n", deep.v.v.v >> 2);
    printf("%d\n", Number<(16 >> 2)>::value);
    printf("%d\n", Number<(3 > 2)>::value);
    printf("%d\n", Number<1 << 3>::value);
    printf("%d\n", Number<static_cast<int>(2.5)>::value > 1);
    return 0;
}
