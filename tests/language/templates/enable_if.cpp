// A failed substitution removes an overload.
#include <cstdio>
#include <type_traits>

template <typename T>
std::enable_if_t<std::is_integral_v<T>, int> kind(T) {
    return 1;
}

template <typename T, typename std::enable_if<std::is_floating_point<T>::value, int>::type = 0>
int kind(T) {
    return 2;
}

int kind(...) { return 3; }

int main() {
    printf("%d\n", kind('a'));
    printf("%d\n", kind(1.0f));
    printf("%d\n", kind("text"));
    return 0;
}
