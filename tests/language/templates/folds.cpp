// Folds associate to the left or the right and accept empty packs.
#include <cstdio>

template <int... N>
constexpr int left = (... - N);
template <int... N>
constexpr int right = (N - ...);

template <typename... T>
bool all(T... v) {
    return (v && ...);
}

template <typename... T>
void each(T... v) {
    (printf("%d\n", v), ...);
}

int main() {
    printf("%d\n", left<10, 3, 2>);
    printf("%d\n", right<10, 3, 2>);
    printf("%d\n", all());
    printf("%d\n", all(1, 0));
    each(4, 5);
    return 0;
}
