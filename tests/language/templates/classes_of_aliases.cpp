#include <cstdio>
#include <type_traits>
template <class... T> struct List {};
template <bool c, class A, class B> struct If { using type = A; };
template <class A, class B> struct If<false, A, B> { using type = B; };
template <int at, int here, class... T> struct At { using type = void; };
template <int at, int here, class T, class... R> struct At<at, here, T, R...> {
    using rest = typename At<at, here + 1, R...>::type;
    using type = typename If<at == here, T, rest>::type;
};
template <class L, class Done = List<>> struct Reverse { using type = Done; };
template <class T, class... R, class... D> struct Reverse<List<T, R...>, List<D...>> {
    using type = typename Reverse<List<R...>, List<T, D...>>::type;
};
template <class T> struct Peek { using type = std::integral_constant<int, T::k>; };
struct Open { static constexpr int k = 1; };
class Closed { static constexpr int k = 3; template <class> friend struct Peek; };
template <class T, auto V> struct Exact { static constexpr int k = 0; };
template <class T> struct Exact<T, 1> { static constexpr int k = 1; };
template <class T> struct Box { T value; Box(T value) : value(value) {} Box(const Box& other, int) : value(other.value) {} };

int main()
{
    printf("%zu %zu ", sizeof(At<1, 0, char, short, long>::type), sizeof(At<2, 0, char, short, long>::type));
    printf("%d ", std::is_void_v<At<3, 0, char, short, long>::type>);
    printf("%d ", std::is_same_v<Reverse<List<char, int, long>>::type, List<long, int, char>>);
    printf("%d %d ", Peek<Open>::type::value, Peek<Closed>::type::value);
    printf("%d %d %zu\n", Exact<int, 1>::k, Exact<int, 1L>::k, sizeof(Box(Box('c'), 0)));
}
