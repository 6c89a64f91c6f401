// Shapes, strides and coordinates: nested tuples of numbers, of which an Int<N> is known at compile time.
#include "rules.h"
#include "basic/std.h"

namespace AscendC {
namespace Std {
struct ignore_t {};
#define __CONSTANT(name, ...) template <size_t a, size_t b> constexpr Int<(__VA_ARGS__)> name(const Int<a>&, const Int<b>&) { return {}; }
__CONSTANT(min, a < b ? a : b)
__CONSTANT(max, a < b ? b : a)
__CONSTANT(ceil_division, (a + b - 1) / b)
__CONSTANT(ceil_align, (a + b - 1) / b * b)
#undef __CONSTANT
}

namespace Te {
using Std::Int;
#define __NAMED(n) using _##n = Int<n>;
__NAMED(0) __NAMED(1) __NAMED(2) __NAMED(3) __NAMED(4) __NAMED(5) __NAMED(6) __NAMED(7) __NAMED(8) __NAMED(9) __NAMED(10)
__NAMED(16) __NAMED(24) __NAMED(32) __NAMED(64) __NAMED(128) __NAMED(256) __NAMED(512) __NAMED(1024) __NAMED(2048) __NAMED(4096)
#undef __NAMED
template <class T> constexpr bool IsIntegralConstantV = false;
template <size_t n> constexpr bool IsIntegralConstantV<Int<n>> = true;

namespace __te {
template <class T> constexpr bool isNegative(const T& item) { if constexpr (std::is_signed_v<T>) return item < 0; else return false; }
}
#define __MAKES(Name)                                                                                \
    [[documented_on(3510)]] constexpr Std::tuple<T...> Make##Name(const T&... items)                 \
    {                                                                                                \
        __ADVICE(!(__te::isNegative(items) || ...), "param-range", "Make" #Name " is given a negative number"); \
        return Std::tuple<T...>(items...);                                                           \
    }
#define __TUPLE(Name) template <class... T> using Name = Std::tuple<T...>; template <class... T> __MAKES(Name)
__TUPLE(Stride) __TUPLE(Coord) __TUPLE(Tile)
#undef __TUPLE
template <class... T> using Shape = Std::tuple<T...>;
template <class... T> [[requires((!__is_same<T, _0> && ...), "an extent cannot be Int<0>")]]
__MAKES(Shape)
#undef __MAKES

// How many numbers it has.
template <class T> constexpr size_t NestingDepthV = 1;
template <class... T> constexpr size_t NestingDepthV<Std::tuple<T...>> = (NestingDepthV<T> + ... + 0);
template <class T> constexpr size_t NestingDepthV<const T> = NestingDepthV<T>;
template <class T> constexpr size_t NestingDepthV<T&> = NestingDepthV<T>;

// Each index goes one level down.
template <size_t I, size_t... Deeper, class... T> constexpr auto Get(const Std::tuple<T...>& items)
{
    if constexpr (sizeof...(Deeper) == 0) return Std::get<I>(items); else return Te::Get<Deeper...>(Std::get<I>(items));
}
template <class... T> constexpr Std::tuple<T...> Get(const Std::tuple<T...>& items) { return items; }

namespace __te {
template <class T> constexpr bool isLast = Std::tuple_size_v<T> == 1;
template <class T> using Indices = std::make_index_sequence<Std::tuple_size_v<T>>;
template <class T> constexpr auto asTuple(const T& item) { if constexpr (Std::is_tuple_v<T>) return item; else return Std::tuple<T>(item); }

// Each index picks one item of the top level.
template <size_t... I, class T> constexpr auto pick(const T& items)
{
    if constexpr (sizeof...(I) <= 1) return Te::Get<I...>(items); else return Std::make_tuple(Std::get<I>(items)...);
}
template <class T> constexpr auto product(const T& shape)
{
    if constexpr (!Std::is_tuple_v<T>) return shape;
    else if constexpr (isLast<T>) return product(shape.head);
    else return product(shape.head) * product(shape.tail);
}
// The largest of the extents times their strides.
template <class T, class U> constexpr auto capacity(const T& shape, const U& stride)
{
    if constexpr (!Std::is_tuple_v<T>) return shape * stride;
    else if constexpr (isLast<T>) return capacity(shape.head, stride.head);
    else return Std::max(capacity(shape.head, stride.head), capacity(shape.tail, stride.tail));
}
// How far the last element lies from the first.
template <class T, class U> constexpr auto span(const T& shape, const U& stride)
{
    if constexpr (IsIntegralConstantV<U>) return (shape - _1{}) * stride;
    else if constexpr (!Std::is_tuple_v<T>) return (shape - _1{}) * (stride < 0 ? -stride : stride);
    else if constexpr (isLast<T>) return span(shape.head, stride.head);
    else return span(shape.head, stride.head) + span(shape.tail, stride.tail);
}

struct Minus { template <class A, class B> static constexpr auto of(const A& a, const B& b) { return a - b; } };
struct Least { template <class A, class B> static constexpr auto of(const A& a, const B& b) { return Std::min(a, b); } };
template <class F, class T, class U, size_t... I> constexpr auto zipItems(const T& a, const U& b, std::index_sequence<I...>)
{
    return Std::make_tuple(__te::zip<F>(Std::get<I>(a), Std::get<I>(b))...);
}
template <class F, class T, class U> constexpr auto zip(const T& a, const U& b)
{
    if constexpr (Std::is_tuple_v<T>) return zipItems<F>(a, b, Indices<T>()); else return F::of(a, b);
}
template <class H, class... T, size_t... I> constexpr auto prependItems(const H& head, const Std::tuple<T...>& tail, std::index_sequence<I...>)
{
    return Std::tuple<H, T...>(head, Std::get<I>(tail)...);
}
template <class H, class T> constexpr auto prepend(const H& head, const T& tail) { return prependItems(head, tail, Indices<T>()); }
}

// A number that stands for several extents runs through the first of them fastest.
template <class C, class T, class U> constexpr auto Crd2Idx(const C& coord, const T& shape, const U& stride)
{
    if constexpr (Std::is_tuple_v<C>) {
        static_assert(Std::tuple_size_v<C> == Std::tuple_size_v<T>, "the coordinate and the shape differ in rank");
        if constexpr (__te::isLast<C>) return Te::Crd2Idx(coord.head, shape.head, stride.head);
        else return Te::Crd2Idx(coord.head, shape.head, stride.head) + Te::Crd2Idx(coord.tail, shape.tail, stride.tail);
    } else if constexpr (!Std::is_tuple_v<T>) {
        return coord * stride;
    } else if constexpr (__te::isLast<T>) {
        return Te::Crd2Idx(coord, shape.head, stride.head);
    } else {
        auto inner = __te::product(shape.head);
        return Te::Crd2Idx(coord % inner, shape.head, stride.head) + Te::Crd2Idx(coord / inner, shape.tail, stride.tail);
    }
}
}
}
