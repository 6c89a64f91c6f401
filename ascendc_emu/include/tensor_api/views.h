// Pointers that know their memory, tensors over them, and the parts of a tensor.
#include "basic/tensor.h"
#include "rules.h"
#include "tensor_api/patterns.h"

namespace AscendC {
template <class Engine, class Layout> struct TensorAttribute {};

namespace Te {
enum class CacheMode : uint8_t { CACHE_MODE_NORMAL = 0, CACHE_MODE_DISABLE = 4, CACHE_MODE_LAST, CACHE_MODE_PERSISTENT };

// The buffers of MX scales have no address space. Their addresses are a sixteenth of those of the data.
namespace Location {
struct INVALID {};
#define __LOCATION(Name, space) struct Name { template <class T> using __pointer = space T*; };
__LOCATION(GM, __gm__) __LOCATION(UB, __ubuf__) __LOCATION(L1, __cbuf__) __LOCATION(L0A, __ca__) __LOCATION(L0B, __cb__)
__LOCATION(L0C, __cc__) __LOCATION(BIAS, __biasbuf__) __LOCATION(FIXBUF, __fbuf__) __LOCATION(SSBUF, __ssbuf__)
__LOCATION(L0ScaleA, ) __LOCATION(L0ScaleB, )
#undef __LOCATION
}
namespace __te {
template <class P, class Where> constexpr bool pointsInto = __is_same<P*, typename Where::template __pointer<__remove_address_space<P>>>;
template <class P, class... Where> struct FirstHolding { using type = Location::INVALID; };
template <class P, class Where, class... Others> struct FirstHolding<P, Where, Others...>
    : std::conditional_t<pointsInto<P, Where>, std::enable_if<true, Where>, FirstHolding<P, Others...>> {};
}
template <class Pointer> using GetAttributeLocation = typename __te::FirstHolding<std::remove_pointer_t<Pointer>, Location::GM, Location::L1,
    Location::L0A, Location::L0B, Location::L0C, Location::UB, Location::BIAS, Location::FIXBUF>::type;
template <class Pointer> using GetAttributeElementType = __remove_address_space<std::remove_pointer_t<Pointer>>;

template <class Where, class Pointer> struct HardwareMemPtr {
    using ptrPattern = Where;
    using iterator = Pointer;
    using elementType = std::remove_pointer_t<Pointer>;
    using valueType = std::remove_cv_t<elementType>;
    using reference = elementType&;
    constexpr HardwareMemPtr(Pointer start = {}) : pointer_(start) {}
    constexpr Pointer Get() const { return pointer_; }
    constexpr reference operator*() const { return *pointer_; }
    template <class I> constexpr reference operator[](const I& index) const { return *(*this + index); }
    template <class I> constexpr HardwareMemPtr operator+(const I& count) const { return pointer_ + (count >> IsB4Type<valueType>); }
    constexpr HardwareMemPtr operator&(uint64_t mask) const { return (Pointer)((uint64_t)pointer_ & mask); }
    constexpr HardwareMemPtr operator|(uint64_t mask) const { return (Pointer)((uint64_t)pointer_ | mask); }
#define __COMPARE(symbol) constexpr bool operator symbol(const HardwareMemPtr& other) const { return pointer_ symbol other.pointer_; }
    __EACH_COMPARISON(__COMPARE)
#undef __COMPARE
    Pointer pointer_;
};
template <class Where, class T, class Address, class = std::enable_if_t<!std::is_pointer_v<Address>>> [[documented_on(3510)]] auto MakeMemPtr(Address byteOffset)
{
    using Pointer = typename Where::template __pointer<T>;
    return HardwareMemPtr<Where, Pointer>(reinterpret_cast<Pointer>(uint64_t(byteOffset)));
}
template <class Where, class T> [[documented_on(3510)]] constexpr HardwareMemPtr<Where, T*> MakeMemPtr(T* start) { return start; }
template <class T> [[documented_on(3510)]] constexpr HardwareMemPtr<GetAttributeLocation<T*>, T*> MakeMemPtr(T* start) { return start; }
template <class Where, class Old, class T> [[documented_on(3510)]] constexpr HardwareMemPtr<Where, T*> MakeMemPtr(const HardwareMemPtr<Old, T*>& start) { return start.Get(); }
template <int = 0, class Where, class T> [[documented_on(3510)]] constexpr auto MakeMemPtr(const HardwareMemPtr<Where, T*>& start) { return Te::MakeMemPtr(start.Get()); }
// Of an engine or a tensor.
template <class T> using GetMemLocation = typename T::iterator::ptrPattern;

#define __ITERATOR_TYPES_OF(Iterator)                      \
    using iterator = Iterator;                             \
    using reference = typename Iterator::reference;        \
    using elementType = typename Iterator::elementType;    \
    using valueType = typename Iterator::valueType;
template <class Iterator> struct [[documented_on(3510)]] ViewEngine {
    __ITERATOR_TYPES_OF(Iterator)
    constexpr ViewEngine(Iterator start = {}, CacheMode mode = CacheMode::CACHE_MODE_NORMAL) : start_(start), mode_(mode) {}
    constexpr const Iterator& Begin() const { return start_; }
    constexpr Iterator& Begin() { return start_; }
    constexpr uint8_t GetCacheMode() const { return uint8_t(mode_); }
    constexpr void SetCacheMode(CacheMode mode) { mode_ = mode; }
    template <class I> constexpr ViewEngine operator+(const I& count) const { return {start_ + count, mode_}; }
    Iterator start_;
    CacheMode mode_;
};

namespace __te {
template <class E, class L> using TensorOf =
    std::conditional_t<__is_same<GetMemLocation<E>, Location::GM>, GlobalTensor<TensorAttribute<E, L>>, LocalTensor<TensorAttribute<E, L>>>;
template <class E, class L> constexpr TensorOf<E, L> tensor(const E& engine, const L& layout) { return TensorOf<E, L>(engine, layout); }

// The shape of a slice. One of whole rows and columns out of a matrix of fractals is rounded up to fractals.
template <class T, class C, class W, size_t... I> constexpr auto slicedItems(const T& shape, const C& coord, const W& wanted, std::index_sequence<I...>)
{
    return Std::make_tuple(__te::sliced(Std::get<I>(shape), Std::get<I>(coord), Std::get<I>(wanted))...);
}
template <class T, class C, class W> constexpr auto sliced(const T& shape, const C& coord, const W& wanted)
{
    if constexpr (Std::is_tuple_v<W>) {
        static_assert(Std::tuple_size_v<W> == Std::tuple_size_v<T>, "the slice and the tensor differ in rank");
        return slicedItems(shape, coord, wanted, Indices<T>());
    } else if constexpr (Std::is_tuple_v<T>) {
        return inUnits(Std::min(product(shape) - coord, wanted), shape.head);
    } else {
        return Std::min(shape - coord, wanted);
    }
}
}

template <class E, class L> struct BaseTensor {
    __ITERATOR_TYPES_OF(E::iterator)
    using engineType = E;
    using layoutType = L;
    static constexpr int rank = L::rank;
    constexpr BaseTensor() {}
    constexpr BaseTensor(const E& engine, const L& layout) : layout_(layout), engine_(engine) {}
    constexpr const BaseTensor& Tensor() const { return *this; }
    constexpr const E& Engine() const { return engine_; }
    constexpr E& Engine() { return engine_; }
    constexpr const L& Layout() const { return layout_; }
    constexpr const iterator& Data() const { return engine_.start_; }
    constexpr iterator& Data() { return engine_.start_; }
    constexpr auto Shape() const { return layout_.shape_; }
    constexpr auto Stride() const { return layout_.stride_; }
    constexpr auto Size() const { return layout_.Size(); }
    constexpr auto Capacity() const { return layout_.Capacity(); }
    template <class C> constexpr reference operator[](const C& coord) const { return engine_.start_[layout_(coord)]; }
    // All from the coordinate on.
    template <class C> constexpr auto operator()(const C& coord) const
    {
        static_assert(NestingDepthV<C> == L::depth, "the coordinate and the shape differ in structure");
        return part(coord, __te::zip<__te::Minus>(layout_.shape_, coord));
    }
    template <class C0, class C1, class... C> constexpr auto operator()(const C0& c0, const C1& c1, const C&... rest) const
    {
        return (*this)(Te::MakeCoord(c0, c1, rest...));
    }
    template <class C, class W> constexpr auto Slice(const C& coord, const W& wanted) const
    {
        if constexpr (IsLayoutV<W>) return Slice(coord, wanted.shape_);
        else return part(coord, __te::sliced(layout_.shape_, coord, wanted));
    }
    template <class C, class T> constexpr auto part(const C& coord, const T& shape) const
    {
        return __te::tensor(engine_ + layout_(coord), __te::layoutLike<L>(shape, layout_.stride_));
    }
    L layout_;
    E engine_;
};
#undef __ITERATOR_TYPES_OF
template <class T, class = void> constexpr bool IsAttrTensorV = false;
template <class T> constexpr bool IsAttrTensorV<T, std::void_t<typename std::__bare<T>::engineType>> = true;

template <class Where, class Pointer, class L, class = std::enable_if_t<IsLayoutV<L>>>
[[documented_on(3510)]] constexpr auto MakeTensor(const HardwareMemPtr<Where, Pointer>& start, const L& layout)
{
    return __te::tensor(ViewEngine<HardwareMemPtr<Where, Pointer>>(start), layout);
}
template <class Iterator, class T, class U> [[documented_on(3510)]] constexpr auto MakeTensor(const Iterator& start, const T& shape, const U& stride)
{
    return Te::MakeTensor(start, Te::MakeLayout(shape, stride));
}
template <class T, class C, class W> [[documented_on(3510)]] constexpr auto Slice(const T& tensor, const C& coord, const W& wanted) { return tensor.Slice(coord, wanted); }

// In the pattern of Squeeze, `_1` marks an extent to drop, and `_` one to keep.
struct KeepMark {};
constexpr KeepMark _{};
namespace __te {
// An extent that is not a constant is taken to be 1.
template <class Extent, class Mark> constexpr bool drops = __is_same<Mark, _1> && (!IsIntegralConstantV<Extent> || __is_same<Extent, _1>);
template <class T> constexpr auto unwrapped(const T& items) { if constexpr (isLast<T>) return items.head; else return items; }
template <class Extents, class Marks, class T> constexpr auto squeezed(const T& items)
{
    if constexpr (Std::tuple_size_v<T> == 0) {
        return items;
    } else {
        using Extent = decltype(Extents::head);
        using Mark = decltype(Marks::head);
        auto rest = squeezed<decltype(Extents::tail), decltype(Marks::tail)>(items.tail);
        if constexpr (drops<Extent, Mark>) return rest;
        else if constexpr (Std::is_tuple_v<Mark>) return prepend(unwrapped(squeezed<Extent, Mark>(items.head)), rest);
        else return prepend(items.head, rest);
    }
}
template <size_t at, size_t... dropped> using MarkAt = std::conditional_t<((at == dropped) || ...), _1, KeepMark>;
template <size_t... dropped, size_t... I> constexpr Std::tuple<MarkAt<I, dropped...>...> marks(std::index_sequence<I...>) { return {}; }
}
template <class Marks, class T, class = std::enable_if_t<Std::is_tuple_v<Marks>>> [[documented_on(3510)]] constexpr auto Squeeze(const T& x, const Marks& marks)
{
    if constexpr (IsAttrTensorV<T>) {
        return __te::tensor(x.engine_, Te::Squeeze(x.layout_, marks));
    } else {
        auto squeeze = [](const auto& items) { return __te::asTuple(__te::unwrapped(__te::squeezed<decltype(T::shape_), Marks>(items))); };
        __ADVICE(__te::product(squeeze(x.shape_)) == x.Size(), "param-range", "Squeeze drops an extent that is not 1");
        return __te::layoutLike<T>(squeeze(x.shape_), squeeze(x.stride_));
    }
}
template <size_t first, size_t... others, class T> [[documented_on(3510)]] constexpr auto Squeeze(const T& x)
{
    return Te::Squeeze(x, __te::marks<first, others...>(std::make_index_sequence<T::rank>()));
}
}

template <class E, class L> struct LocalTensor<TensorAttribute<E, L>> : Te::BaseTensor<E, L> {
    constexpr LocalTensor() {}
    constexpr LocalTensor(const E& engine, const L& layout) : Te::BaseTensor<E, L>(engine, layout) {}
};
template <class E, class L> struct GlobalTensor<TensorAttribute<E, L>> : Te::BaseTensor<E, L> {
    constexpr GlobalTensor() {}
    constexpr GlobalTensor(const E& engine, const L& layout) : Te::BaseTensor<E, L>(engine, layout) {}
    constexpr void SetL2CacheHint(Te::CacheMode mode) { this->engine_.SetCacheMode(mode); }
};
}
