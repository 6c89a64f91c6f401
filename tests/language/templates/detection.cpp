// Substitution detects members and valid expressions.
#include <cstdio>
#include <type_traits>

struct Sized {
    using Element = int;

    int size() const { return 4; }
};

template <typename T, typename = void>
struct HasElement : std::false_type {};

template <typename T>
struct HasElement<T, std::void_t<typename T::Element>> : std::true_type {};

template <typename T>
auto length(const T& v, int) -> decltype(v.size()) {
    return v.size();
}

template <typename T>
int length(const T&, long) {
    return -1;
}

int main() {
    printf("%d\n", HasElement<Sized>::value);
    printf("%d\n", HasElement<int>::value);
    printf("%d\n", length(Sized(), 0));
    printf("%d\n", length(2.0, 0));
    return 0;
}
