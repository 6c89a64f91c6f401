// A forwarding reference keeps the category of its argument.
#include <cstdio>
#include <type_traits>
#include <utility>

void sink(int&) { puts("lvalue"); }

void sink(int&&) { puts("rvalue"); }

template <typename... T>
void relay(T&&... v) {
    (sink(std::forward<T>(v)), ...);
}

template <typename T>
bool isReference(T&&) {
    return std::is_reference_v<T>;
}

int main() {
    int n = 0;
    relay(n, 1, std::move(n));
    printf("%d\n", isReference(n));
    printf("%d\n", isReference(2));
    return 0;
}
