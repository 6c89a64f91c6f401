// A specialisation on a value ends a recursion.
#include <cstdio>

template <int BASE, int N>
struct Power {
    enum { value = BASE * Power<BASE, N - 1>::value };
};

template <int BASE>
struct Power<BASE, 0> {
    enum { value = 1 };
};

int main() {
    printf("%d\n", Power<2, 10>::value);
    printf("%d\n", Power<-3, 3>::value);
    return 0;
}
