// An atom is an operation with its trait, which is known at compile time, and perhaps with parameters.
#if __ASCEMU_ARCH__ == 3510
#include "c_api/asc_simd.h"
#include "tensor_api/views.h"

namespace AscendC {
namespace Te {
#define __ATOM(Kind)                                                                                                  \
    template <class Operation, class Trait = typename Operation::__default, class... Params> struct Kind##Traits {    \
        using TraitType = typename Trait::TraitType;                                                                  \
        static constexpr TraitType defaultTrait = Trait::value;                                                       \
    };                                                                                                                \
    template <class Operation> struct Kind##Atom : Kind##Atom<Kind##Traits<Operation>> {};                            \
    template <class Operation, class Trait, class... Params> struct Kind##Atom<Kind##Traits<Operation, Trait, Params...>> { \
        using TraitType = typename Trait::TraitType;                                                                  \
        static constexpr TraitType defaultTrait = Trait::value;                                                       \
        template <const TraitType& trait = defaultTrait, class... T> void Call(const T&... operands) const            \
        {                                                                                                             \
            if constexpr (sizeof...(Params) == 0) Operation::template Kind<TraitType, trait>(operands...);            \
            else Operation::template Kind<TraitType, trait>(operands..., params_.head);                               \
        }                                                                                                             \
        template <class P> auto with(const P& params) const                                                           \
        {                                                                                                             \
            using Held = typename Operation::template __params<P>;                                                    \
            return Kind##Atom<Kind##Traits<Operation, Trait, Held>>{Std::tuple<Held>(params)};                        \
        }                                                                                                             \
        Std::tuple<Params...> params_;                                                                                \
    };                                                                                                                \
    template <class Operation, class... Trait> constexpr auto Make##Kind(const Operation&, const Trait&...)           \
    {                                                                                                                 \
        return Kind##Atom<Kind##Traits<Operation, Trait...>>{};                                                       \
    }                                                                                                                 \
    template <class A, class... T> void Kind(const Kind##Atom<A>& atom, const T&... operands) { atom.Call(operands...); }
__ATOM(Copy)
__ATOM(Mmad)
#undef __ATOM

namespace __te {
// The rows or the columns of a matrix: `outer` fractals of `inner` elements. Steps count elements.
struct Axis {
    uint64_t inner;
    uint64_t outer;
    uint64_t innerStep;
    uint64_t step;
    uint64_t count() const { return inner * outer; }
};
// Without fractals `inner` is 1, and without a batch there is one matrix.
struct Matrices {
    Axis rows;
    Axis columns;
    uint64_t count;
    uint64_t step;
};
template <class L> Matrices describe(const L& layout, bool transposed);
template <class T> Matrices matricesOf(const T& tensor, bool transposed = false) { return describe(tensor.layout_, transposed); }

template <class T> constexpr Form form = formOf<GetLayoutPattern<typename T::layoutType>>;
template <class T> constexpr bool isBatch = T::layoutType::rank == 2 && T::layoutType::depth % 2 == 1;
template <class T> using Element = __remove_address_space<typename T::valueType>;
template <class T, class Where> constexpr bool liesIn = __is_same<GetMemLocation<T>, Where>;
// Of a count of elements.
template <class T> constexpr uint64_t bytes(uint64_t count) { return count * sizeof(T) >> IsB4Type<T>; }
// What a copy takes elements of T for.
template <class T> using Bits = std::conditional_t<sizeof(T) == 1, uint8_t, std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>>;
template <class Image> void requireOneImage(const Image& image)
{
    __RULE(Te::Get<0>(image.layout_.shape_) == 1, "param-range", "a feature map is copied only with N = 1");
}
inline void requireSameBatch(const Matrices& to, const Matrices& from)
{
    __ADVICE(to.count == from.count, "param-range", "the source and the destination differ in their number of matrices");
}
constexpr uint64_t blocks(uint64_t bytes) { return (bytes + 31) / 32; }
}
}
}

// Declares the default of a trait.
#define __TE_TRAIT_DEFAULT(Name)                                 \
    struct Name##TraitDefault {                                  \
        using TraitType = Name##Trait;                           \
        static constexpr TraitType value{};                      \
    };
#define __TE_PLACES(Name, From, To)                                                                  \
    static_assert(__te::liesIn<S, Location::From>, #Name " needs its source in " #From);             \
    static_assert(__te::liesIn<D, Location::To>, #Name " needs its destination in " #To);
// A copy with an empty trait and no parameters, which only `core` carries out. Its body follows.
#define __TE_COPY(Name, From, To, core)                                                              \
    struct Name##Trait {};                                                                           \
    __TE_TRAIT_DEFAULT(Name)                                                                         \
    struct Name {                                                                                    \
        using __default = Name##TraitDefault;                                                        \
        template <class Trait, const Trait&, class D, class S> static void Copy(const D& dst, const S& src) \
        {                                                                                            \
            __TE_PLACES(Name, From, To)                                                              \
            if ASCEND_IS_##core __run##Name(dst, src);                                               \
        }                                                                                            \
    };                                                                                               \
    template <class D, class S> void __run##Name(const D& dst, const S& src)
#define __TE_SAME_ELEMENTS static_assert(__is_same<__te::Element<D>, __te::Element<S>>, "the source and the destination differ in element type");
#define __TE_NO_SUCH_COPY static_assert(sizeof(D) == 0, "this copy does not take this pair of layout patterns")
#endif
