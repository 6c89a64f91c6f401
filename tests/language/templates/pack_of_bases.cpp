// A class can inherit from a pack and merge its call operators.
#include <cstdio>

template <typename... F>
struct Overloaded : F... {
    using F::operator()...;
};

template <typename... F>
Overloaded(F...) -> Overloaded<F...>;

int main() {
    Overloaded f{[](int) { puts("int"); }, [](double) { puts("double"); }};
    f(1);
    f(1.0f);
    return 0;
}
