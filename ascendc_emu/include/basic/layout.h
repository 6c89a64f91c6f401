// Shapes, strides and the traits that attach them to a tensor ("辅助数据结构").
#include "basic/std.h"
#include "basic/types.h"

namespace AscendC {
template <class... Ts> using Shape = Std::tuple<Ts...>;
template <class... Ts> using Stride = Std::tuple<Ts...>;
template <class... Ts> using Coord = Std::tuple<Ts...>;
template <class... Ts> [[documented_on(2201, 3510)]] constexpr Std::tuple<Ts...> MakeShape(const Ts&... t) { return Std::tuple<Ts...>(t...); }
template <class... Ts> [[documented_on(2201, 3510)]] constexpr Std::tuple<Ts...> MakeStride(const Ts&... t) { return Std::tuple<Ts...>(t...); }
template <class... Ts> [[documented_on(2201, 3510)]] constexpr Std::tuple<Ts...> MakeCoord(const Ts&... t) { return Std::tuple<Ts...>(t...); }

namespace Nested {
template <size_t at = 0, class T> constexpr int64_t Count(const T& shape)
{
    if constexpr (!Std::is_tuple_v<T>) return shape;
    else if constexpr (at == Std::tuple_size<T>::value) return 1;
    else return Count(Std::get<at>(shape)) * Count<at + 1>(shape);
}

// A plain number against a nested shape is split over its parts, the first varying fastest.
template <size_t at = 0, class C, class T, class U> constexpr int64_t Index(const C& coord, const T& shape, const U& stride)
{
    if constexpr (!Std::is_tuple_v<T>) return int64_t(coord) * int64_t(stride);
    else if constexpr (at == Std::tuple_size<T>::value) return 0;
    else if constexpr (Std::is_tuple_v<C>)
        return Index(Std::get<at>(coord), Std::get<at>(shape), Std::get<at>(stride)) + Index<at + 1>(coord, shape, stride);
    else if constexpr (at + 1 == Std::tuple_size<T>::value) return Index(coord, Std::get<at>(shape), Std::get<at>(stride));
    else {
        const int64_t count = Count(Std::get<at>(shape));
        return Index(int64_t(coord) % count, Std::get<at>(shape), Std::get<at>(stride)) + Index<at + 1>(int64_t(coord) / count, shape, stride);
    }
}

// The largest extent times its stride, padding included.
template <size_t at = 0, class T, class U> constexpr int64_t Reach(const T& shape, const U& stride)
{
    if constexpr (!Std::is_tuple_v<T>) return int64_t(shape) * int64_t(stride);
    else if constexpr (at == Std::tuple_size<T>::value) return 0;
    else return Std::max(Reach(Std::get<at>(shape), Std::get<at>(stride)), Reach<at + 1>(shape, stride));
}
}

template <class T, class U> struct [[documented_on(2201, 3510)]]
    [[requires(Std::is_tuple_v<T> && Std::is_tuple_v<U>, "needs a shape and a stride that are tuples")]] Layout {
    using ShapeType = T;
    using StrideType = U;
    constexpr Layout(const T& shape = {}, const U& stride = {}) : shape_(shape), stride_(stride) {}
    constexpr uint32_t GetSize() const { return Nested::Reach(shape_, stride_); }
    constexpr Layout layout() const { return *this; }
    template <size_t... I> constexpr auto GetShape() const { return Pick<I...>(shape_); }
    template <size_t... I> constexpr auto GetStride() const { return Pick<I...>(stride_); }
    template <class C> constexpr int64_t operator()(const C& coord) const { return Nested::Index(coord, shape_, stride_); }

private:
    template <size_t... I, class Parts> static constexpr auto Pick(const Parts& parts)
    {
        if constexpr (sizeof...(I) == 0) return parts;
        else return Std::make_tuple(Std::get<I>(parts)...);
    }
    T shape_;
    U stride_;
};
template <class T, class U> [[documented_on(2201, 3510)]] constexpr Layout<T, U> MakeLayout(const T& shape, const U& stride) { return Layout<T, U>(shape, stride); }
template <class C, class T, class U> [[documented_on(2201, 3510)]] constexpr int64_t Crd2Idx(const C& coord, const T& shape, const U& stride) { return Nested::Index(coord, shape, stride); }
template <class C, class T, class U> [[documented_on(2201, 3510)]] constexpr int64_t Crd2Idx(const C& coord, const Layout<T, U>& layout) { return layout(coord); }
template <class T> struct is_layout : Std::false_type {};
template <class T, class U> struct is_layout<Layout<T, U>> : Std::true_type {};
template <class T> constexpr bool is_layout_v = is_layout<T>::value;

template <class Trait> struct TraitPlacement {
    TraitPlacement(const typename Trait::LiteLayoutType& layout = {}) : trait(layout), count(layout.GetSize()) {}
    Trait trait;
    uint32_t count;
    TPosition position = Trait::tPos;
};

template <class T, TPosition pos = TPosition::GM, class LayoutType = Layout<Shape<>, Stride<>>>
struct [[documented_on(2201, 3510)]] [[requires(is_layout_v<LayoutType>, "needs a Layout")]] TensorTrait {
    using LiteType = T;
    using __element = T;
    using LiteLayoutType = LayoutType;
    static constexpr TPosition tPos = pos;
    TensorTrait(const LayoutType& layout = {}) : layout_(layout) {}
    LayoutType& GetLayout() { return layout_; }
    const LayoutType& GetLayout() const { return layout_; }
    void SetLayout(const LayoutType& layout) { layout_ = layout; }
    auto GetShape() const { return layout_.GetShape(); }
    auto GetStride() const { return layout_.GetStride(); }

    // What a LocalTensor is made from, besides its address.
    using Placement = TraitPlacement<TensorTrait>;

private:
    LayoutType layout_;
};
template <class T, TPosition pos, class LayoutType> [[documented_on(2201, 3510)]]
[[documented_with(T, int4b_t, int8_t, uint8_t, int16_t, uint16_t, half, bfloat16_t, int32_t, uint32_t, float, int64_t, uint64_t)]]
auto MakeTensorTrait(const LayoutType& layout) { return TensorTrait<T, pos, LayoutType>(layout); }
template <class T> struct is_tensorTrait : Std::false_type {};
template <class T, TPosition pos, class LayoutType> struct is_tensorTrait<TensorTrait<T, pos, LayoutType>> : Std::true_type {};
template <class T> constexpr bool is_tensorTrait_v = is_tensorTrait<T>::value;
}
