// A layout takes a coordinate to an offset. Its `Info` may name its pattern and its trait.
#include "tensor_api/tuples.h"

namespace AscendC {
namespace Te {
template <class T, class U, class Info = Std::ignore_t> struct Layout {
    static_assert(Std::is_tuple_v<T> && Std::is_tuple_v<U>, "the shape and the stride of a layout are tuples");
    static constexpr size_t depth = NestingDepthV<T>;
    static constexpr size_t rank = Std::tuple_size_v<T>;
    constexpr Layout(const T& shape = {}, const U& stride = {}) : shape_(shape), stride_(stride) {}
    constexpr Layout layout() const { return *this; }
    template <size_t... I> constexpr auto Shape() const { return __te::pick<I...>(shape_); }
    template <size_t... I> constexpr auto Stride() const { return __te::pick<I...>(stride_); }
    template <size_t... I> constexpr auto Get() const { return Te::Get<I...>(Std::tuple<T, U>(shape_, stride_)); }
    template <size_t... I> constexpr auto Rank() const { return Int<Std::tuple_size_v<decltype(__te::asTuple(Te::Get<I...>(shape_)))>>{}; }
    template <size_t... I> constexpr auto Size() const { return __te::product(Te::Get<I...>(shape_)); }
    template <size_t... I> constexpr auto Capacity() const { return __te::capacity(__te::pick<I...>(shape_), __te::pick<I...>(stride_)); }
    template <class C> constexpr auto operator()(const C& coord) const { return Te::Crd2Idx(coord, shape_, stride_); }
    T shape_;
    U stride_;
};
template <class T> constexpr bool IsLayoutV = false;
template <class T, class U, class Info> constexpr bool IsLayoutV<Layout<T, U, Info>> = true;
template <class T> constexpr bool IsLayoutV<const T> = IsLayoutV<T>;
template <class T> constexpr bool IsLayoutV<T&> = IsLayoutV<T>;

template <class T, class U> [[documented_on(3510)]] constexpr Layout<T, U> MakeLayout(const T& shape, const U& stride)
{
    static_assert(NestingDepthV<T> == NestingDepthV<U> && Std::tuple_size_v<T> == Std::tuple_size_v<U>, "the shape and the stride differ in structure");
    return {shape, stride};
}
template <class Pattern, class Trait, class T, class U> [[documented_on(3510)]] constexpr auto MakePatternLayout(const T& shape, const U& stride)
{
    return Layout<T, U, Std::tuple<Pattern, Trait>>(shape, stride);
}

namespace __te {
// The last extent runs fastest.
template <class T> constexpr auto denseStride(const T& shape)
{
    if constexpr (isLast<T>) return Stride<_1>(_1{}); else return prepend(product(shape.tail), denseStride(shape.tail));
}
// Rows and columns take turns, from the innermost level outwards, and rows come first.
template <class R, class C, class Step> constexpr auto tiledStride(const R& rows, const C& columns, const Step& step)
{
    auto across = step * rows.head;
    if constexpr (isLast<R>) {
        return MakeStride(MakeStride(step), MakeStride(across));
    } else {
        auto outer = tiledStride(rows.tail, columns.tail, across * columns.head);
        return MakeStride(prepend(step, outer.head), prepend(across, outer.tail.head));
    }
}
}
template <class T> [[documented_on(3510)]] constexpr auto MakeLayout(const T& shape)
{
    if constexpr (Std::is_tuple_v<decltype(shape.head)>) return Te::MakeLayout(shape, __te::tiledStride(shape.head, shape.tail.head, _1{}));
    else return Te::MakeLayout(shape, __te::denseStride(shape));
}

#define __OF_LAYOUT(name, ...) \
    template <size_t... I, class T, class U, class Info> [[documented_on(3510)]] constexpr auto name(const Layout<T, U, Info>& layout) { return __VA_ARGS__; }
__OF_LAYOUT(GetShape, layout.template Shape<I...>())
__OF_LAYOUT(GetStride, layout.template Stride<I...>())
__OF_LAYOUT(Rank, layout.template Rank<I...>())
__OF_LAYOUT(Size, layout.template Size<I...>())
__OF_LAYOUT(Capacity, layout.template Capacity<I...>())
__OF_LAYOUT(Coshape, __te::span(layout.template Shape<I...>(), layout.template Stride<I...>()) + _1{})
__OF_LAYOUT(Cosize, Te::Coshape<I...>(layout))
__OF_LAYOUT(Select, Te::MakeLayout(__te::asTuple(layout.template Shape<I...>()), __te::asTuple(layout.template Stride<I...>())))
__OF_LAYOUT(Get, Te::MakeLayout(__te::asTuple(Te::Get<I...>(layout.shape_)), __te::asTuple(Te::Get<I...>(layout.stride_))))
#undef __OF_LAYOUT
template <class C, class T, class U, class Info> [[documented_on(3510)]] constexpr auto Crd2Idx(const C& coord, const Layout<T, U, Info>& layout) { return layout(coord); }
}
}
