// AscendC::Std, the part of the standard library that device code has.
#include <type_traits>
#include <utility>

namespace AscendC {
namespace Std {
using std::add_const; using std::add_const_t;
using std::add_cv; using std::add_cv_t;
using std::add_volatile; using std::add_volatile_t;
using std::add_pointer; using std::add_pointer_t;
using std::add_lvalue_reference; using std::add_lvalue_reference_t;
using std::add_rvalue_reference; using std::add_rvalue_reference_t;
using std::remove_const; using std::remove_const_t;
using std::remove_volatile; using std::remove_volatile_t;
using std::remove_cv; using std::remove_cv_t;
using std::remove_pointer; using std::remove_pointer_t;
using std::remove_reference; using std::remove_reference_t;
using std::remove_extent; using std::remove_extent_t;
using std::decay; using std::decay_t;
using std::conditional; using std::conditional_t;
using std::enable_if; using std::enable_if_t;
using std::is_array; using std::is_array_v;
using std::is_base_of; using std::is_base_of_v;
using std::is_class; using std::is_class_v;
using std::is_const; using std::is_const_v;
using std::is_convertible; using std::is_convertible_v;
using std::is_function; using std::is_function_v;
using std::is_integral; using std::is_integral_v;
using std::is_pointer; using std::is_pointer_v;
using std::is_reference; using std::is_reference_v;
using std::is_same; using std::is_same_v;
using std::is_union; using std::is_union_v;
using std::is_void; using std::is_void_v;
using std::integral_constant; using std::bool_constant; using std::true_type; using std::false_type;
using std::move; using std::forward; using std::declval;
using std::index_sequence;

template <size_t count> struct __Indices {
    static_assert(count <= 64, "Std::make_index_sequence makes at most 64 indices");
    using type = std::make_index_sequence<count>;
};
template <size_t count> using make_index_sequence = typename __Indices<count>::type;
template <class T, T... values> using IntegerSequence = std::integer_sequence<T, values...>;
template <class T, T count> using MakeIntegerSequence = std::make_integer_sequence<T, count>;
template <class T> struct remove_cvref : std::remove_cv<std::remove_reference_t<T>> {};
template <class T> using remove_cvref_t = typename remove_cvref<T>::type;
template <class T, class... Types> constexpr bool is_one_of_v = (std::is_same<T, Types>::value || ...);
template <class T, class... Types> struct is_one_of : bool_constant<is_one_of_v<T, Types...>> {};
template <class T> constexpr bool is_floating_point_v = is_one_of_v<std::remove_cv_t<T>, half, float, double, long double>;
template <class T> struct is_floating_point : bool_constant<is_floating_point_v<T>> {};

template <class... Types> struct tuple {};
template <class Head, class... Tail> struct tuple<Head, Tail...> {
    static_assert(sizeof...(Tail) < 64, "a Std::tuple has at most 64 elements");
    constexpr tuple() : head(), tail() {}
    constexpr tuple(const Head& first, const Tail&... rest) : head(first), tail(rest...) {}
    template <class H, class... T> constexpr tuple(const tuple<H, T...>& other) : head(other.head), tail(other.tail) {}
    template <class H, class... T> tuple& operator=(const tuple<H, T...>& other)
    {
        static_assert(sizeof...(T) == sizeof...(Tail), "a Std::tuple is assigned one of another length");
        head = other.head;
        if constexpr (sizeof...(T) > 0) tail = other.tail;
        return *this;
    }
    Head head;
    tuple<Tail...> tail;
};
template <class T> struct tuple_size;
template <class... Types> struct tuple_size<tuple<Types...>> : integral_constant<size_t, sizeof...(Types)> {};
template <class T> struct tuple_size<const T> : tuple_size<T> {};
template <class T> constexpr size_t tuple_size_v = tuple_size<T>::value;
template <size_t N, class T> struct tuple_element;
template <size_t N, class Head, class... Tail> struct tuple_element<N, tuple<Head, Tail...>> : tuple_element<N - 1, tuple<Tail...>> {};
template <class Head, class... Tail> struct tuple_element<0, tuple<Head, Tail...>> { using type = Head; };
template <size_t N, class... Types> constexpr auto& get(tuple<Types...>& t) { if constexpr (N == 0) return t.head; else return Std::get<N - 1>(t.tail); }
template <size_t N, class... Types> constexpr auto& get(const tuple<Types...>& t) { if constexpr (N == 0) return t.head; else return Std::get<N - 1>(t.tail); }
template <size_t N, class... Types> constexpr typename tuple_element<N, tuple<Types...>>::type&& get(tuple<Types...>&& t)
{
    return static_cast<typename tuple_element<N, tuple<Types...>>::type&&>(Std::get<N>(t));
}
template <class... Types> constexpr tuple<Types...> make_tuple(Types... values) { return tuple<Types...>(values...); }
template <class... Types> constexpr tuple<Types&...> tie(Types&... values) { return tuple<Types&...>(values...); }
template <class T> struct is_tuple : false_type {};
template <class... Types> struct is_tuple<tuple<Types...>> : true_type {};
template <class T> struct is_tuple<const T> : is_tuple<T> {};
template <class T> constexpr bool is_tuple_v = is_tuple<T>::value;

// A number that lives in a type. Arithmetic on two of them gives a third.
template <size_t v> struct Int : integral_constant<size_t, v> {};
template <size_t a, size_t b> constexpr Int<(a + b)> operator+(Int<a>, Int<b>) { return {}; }
template <size_t a, size_t b> constexpr Int<(a - b)> operator-(Int<a>, Int<b>) { return {}; }
template <size_t a, size_t b> constexpr Int<(a * b)> operator*(Int<a>, Int<b>) { return {}; }
template <size_t a, size_t b> constexpr Int<(a / b)> operator/(Int<a>, Int<b>) { return {}; }
template <size_t a, size_t b> constexpr Int<(a % b)> operator%(Int<a>, Int<b>) { return {}; }

template <class T, class U> constexpr auto min(const T& src0, const U& src1) { return src0 < src1 ? src0 : src1; }
template <class T, class U> constexpr auto max(const T& src0, const U& src1) { return src0 > src1 ? src0 : src1; }
template <class T, class U> constexpr auto ceil_division(const T& a, const U& b) { return (a + b - 1) / b; }
template <class T, class U> constexpr auto ceil_align(const T& a, const U& b) { return b * ceil_division(a, b); }
template <class T> [[documented_on(3510), supports(T, int8_t, int16_t, int32_t, int64_t, float)]] T abs(const T src) { return src > 0 ? src : 0 - src; }
template <class T> [[documented_on(3510), supports(T, float, int64_t)]] T sqrt(const T src);
}
}
