// The compiler's own traits are written as calls whose arguments are types.
#include <cstdio>

struct Base {};
struct Derived : Base {};
template <class A, class B> struct Pair {};
enum class Small : short {};

template <class T> int kind() {
    if constexpr (__is_same(T, Pair<int, char>)) return 1;
    return __is_enum(T) ? 2 : __is_class(T) && !__is_union(T) ? 3 : 4;
}

static_assert(__is_base_of(Base, Derived) && !__is_base_of(Derived, Base));

int main() {
    __underlying_type(Small) number = 3;
    bool same(__is_same(const int*, int const*));
    printf("%d %d %zu %d\n", same, __is_same(int, long), sizeof(number), __is_trivially_copyable(Base));
    printf("%d %d %d %d\n", kind<Pair<int, char>>(), kind<Small>(), kind<Base>(), kind<int>());
}
