// The standard layouts of matrices, MX scales and feature maps ("MakeFrameLayout").
#include "basic/vector/forms.h"
#include "tensor_api/layout.h"

namespace AscendC {
namespace Te {
constexpr size_t FRACTAL_FIXED = 16;
constexpr size_t MX_SCALE_K0 = 2;
constexpr uint32_t BLOCK_CUBE = 16;
#if __ASCEMU_ARCH__ == 3510
template <class T> constexpr bool IsB4Type = Std::is_one_of_v<__remove_address_space<std::__bare<T>>, fp4x2_e1m2_t, fp4x2_e2m1_t>;
#else
template <class T> constexpr bool IsB4Type = false;
#endif
// An element of 4 bits counts by itself, though its type holds two.
template <class T = Std::ignore_t> constexpr size_t C0_SIZE = IsB4Type<T> ? 64 : 32;
template <class T> constexpr size_t C0_ELEMENT = C0_SIZE<T> / sizeof(T);

template <class T, class C0> struct LayoutTrait { static constexpr C0 C0_ELEMENT{}; };
template <class T = uint16_t, class C0 = Int<C0_ELEMENT<T>>> struct LayoutTraitDefault : LayoutTrait<T, C0> {};
struct LayoutTraitScale : LayoutTrait<Std::ignore_t, _2> {};
struct LayoutTraitFP4 : LayoutTrait<Std::ignore_t, _64> {};

namespace __te {
// A copy looks only at a pattern's form. Each odd one is the transpose of the one before it.
enum class Form { rows, columns, nz, zn, zz, nn, scaleA, scaleBTurned, scaleATurned, scaleB, nchw, nhwc, nc1hwc0, unknown };
template <class Pattern> constexpr Form formOf = Form::unknown;
template <class T, class U> constexpr auto both(const T& shape, const U& stride) { return Std::tuple<T, U>(shape, stride); }
template <class T> constexpr auto swapped(const T& items) { return Std::make_tuple(items.tail.head, items.head); }
template <class T> constexpr auto turned(const T& frame) { return both(swapped(frame.head), swapped(frame.tail.head)); }
template <class N, class Unit> constexpr auto inUnits(const N& count, const Unit& unit) { return Std::make_tuple(unit, Std::ceil_division(count, unit)); }
template <class N, class Unit> constexpr auto aligned(const N& count, const Unit& unit) { return Std::ceil_align(count, unit); }
}

// Each gives the shape and the stride of a matrix. Its counts of fractals are plain numbers, even if its extents are constants.
#define __PATTERN(Name, form, Trait, ...)                                                      \
    struct Name##LayoutPtn {                                                                   \
        using __trait = __LIST Trait;                                                          \
        template <class C0, class R, class C> static constexpr auto __frame(C0 c0, R rows, C columns) { return __VA_ARGS__; } \
    };                                                                                         \
    namespace __te { template <> constexpr Form formOf<Name##LayoutPtn> = Form::form; }
#define __TURNED(Name, form, Other) __PATTERN(Name, form, (Other##LayoutPtn::__trait), __te::turned(Other##LayoutPtn::__frame(c0, columns, rows)))
#define __BY_ROWS __te::both(Te::MakeShape(Te::MakeShape(_1{}, rows), Te::MakeShape(_1{}, columns)), \
                             Te::MakeStride(Te::MakeStride(_0{}, columns), Te::MakeStride(_0{}, _1{})))
#define __IN_FRACTALS Te::MakeShape(__te::inUnits(size_t(rows), _16{}), __te::inUnits(columns, c0))
__PATTERN(ND, rows, (LayoutTrait<Std::ignore_t, _1>), __te::both(Te::MakeShape(rows, columns), Te::MakeStride(columns, _1{})))
__PATTERN(NDExt, rows, (LayoutTrait<Std::ignore_t, _1>), __BY_ROWS)
__PATTERN(NZ, nz, (LayoutTraitDefault<>),
          __te::both(__IN_FRACTALS, Te::MakeStride(Te::MakeStride(c0, c0 * _16{}), Te::MakeStride(_1{}, c0 * __te::aligned(rows, FRACTAL_FIXED)))))
__PATTERN(ZZ, zz, (LayoutTraitDefault<>),
          __te::both(__IN_FRACTALS, Te::MakeStride(Te::MakeStride(c0, FRACTAL_FIXED * __te::aligned(columns, c0)), Te::MakeStride(_1{}, c0 * _16{}))))
__PATTERN(ScaleAND, scaleA, (LayoutTrait<Std::ignore_t, _2>), __BY_ROWS)
__PATTERN(ScaleADN, scaleATurned, (LayoutTrait<Std::ignore_t, _2>),
          __te::both(Te::MakeShape(Te::MakeShape(_1{}, rows), Te::MakeShape(c0, columns / c0)),
                     Te::MakeStride(Te::MakeStride(_0{}, c0), Te::MakeStride(_1{}, c0 * rows))))
__TURNED(DN, columns, ND)
__TURNED(DNExt, columns, NDExt)
__TURNED(ZN, zn, NZ)
__TURNED(ScaleBDN, scaleBTurned, ScaleAND)
__TURNED(ScaleBND, scaleB, ScaleADN)
__PATTERN(NN, nn, (LayoutTrait<Std::ignore_t, _2>),
          __te::both(Te::MakeShape(Te::MakeShape(c0, rows / c0), __te::inUnits(size_t(columns), _16{})),
                     Te::MakeStride(Te::MakeStride(_1{}, c0 * _16{}), Te::MakeStride(c0, rows * FRACTAL_FIXED))))
#undef __PATTERN
#undef __TURNED
#undef __BY_ROWS
#undef __IN_FRACTALS

// A feature map is dense, with its extents in the order of its name.
#define __FEATURE_MAP(Name, form)                                                   \
    struct Name##LayoutPtn { using __trait = LayoutTrait<Std::ignore_t, _1>; };     \
    namespace __te { template <> constexpr Form formOf<Name##LayoutPtn> = Form::form; }
__FEATURE_MAP(NCHW, nchw) __FEATURE_MAP(NHWC, nhwc) __FEATURE_MAP(NC1HWC0, nc1hwc0)
#undef __FEATURE_MAP

namespace __te {
// A trait may be given as an element type, or as its count of elements in a data block.
template <class Pattern, class Given, class = void> struct TraitOf { using type = LayoutTraitDefault<Given>; };
template <class Pattern> struct TraitOf<Pattern, Std::ignore_t> { using type = typename Pattern::__trait; };
template <class Pattern, size_t n> struct TraitOf<Pattern, Int<n>> { using type = LayoutTrait<Std::ignore_t, Int<n>>; };
template <class Pattern, class Given> struct TraitOf<Pattern, Given, std::void_t<decltype(Given::C0_ELEMENT)>> { using type = Given; };
template <class Pattern, class Trait, class R, class C> constexpr auto frame(const R& rows, const C& columns)
{
    constexpr Form form = formOf<Pattern>;
    static_assert(form < Form::nn || form == Form::scaleBTurned || Trait::C0_ELEMENT == 2, "this pattern is for fp8_e8m0_t, in pairs");
    auto made = Pattern::__frame(std::__bare<decltype(Trait::C0_ELEMENT)>{}, rows, columns);
    return MakePatternLayout<Pattern, Trait>(made.head, made.tail.head);
}
template <class Pattern, class Trait, class B, class R, class C> constexpr auto frame(const B& batch, const R& rows, const C& columns)
{
    auto one = frame<Pattern, Trait>(rows, columns);
    return MakePatternLayout<Pattern, Trait>(Te::MakeShape(batch, one.shape_), Te::MakeStride(one.Capacity(), one.stride_));
}
}
template <class Pattern, class Given = Std::ignore_t, class... N> [[documented_on(3510)]] constexpr auto MakeFrameLayout(const N&... extents)
{
    using Trait = typename __te::TraitOf<Pattern, std::__bare<Given>>::type;
    if constexpr (__te::formOf<Pattern> >= __te::Form::nchw) {
        static_assert(sizeof...(N) == (__te::formOf<Pattern> == __te::Form::nc1hwc0 ? 5 : 4), "this pattern has another number of extents");
        return MakePatternLayout<Pattern, Trait>(Te::MakeShape(extents...), __te::denseStride(Te::MakeShape(extents...)));
    } else {
        return __te::frame<Pattern, Trait>(extents...);
    }
}
template <class Pattern, size_t c0, class... N> [[documented_on(3510)]] 
constexpr auto MakeFrameLayout(const N&... extents) { return MakeFrameLayout<Pattern, Int<c0>>(extents...); }
template <class Pattern, class Trait = LayoutTraitDefault<>> struct FrameLayoutFormat {
    template <class... N> constexpr auto operator()(const N&... extents) const { return MakeFrameLayout<Pattern, Trait>(extents...); }
};

// A layout that names no pattern has the one that its constant strides show.
namespace __te {
template <class P, class C0 = _1> struct Inferred { using Pattern = P; using Trait = LayoutTrait<Std::ignore_t, C0>; };
struct Unknown { using Pattern = Std::ignore_t; using Trait = Std::ignore_t; };
template <class T> constexpr size_t constant = ~0UL;
template <size_t n> constexpr size_t constant<Int<n>> = n;
template <class Rows0, class Columns0, class Down0, class Down1, class Across0, class Across1> constexpr auto inferTiled()
{
    constexpr size_t r = constant<Rows0>, c = constant<Columns0>, down = constant<Down0>, across = constant<Across0>;
    constexpr size_t tilesDown = constant<Down1>, tilesAcross = constant<Across1>;
    constexpr bool known = r != ~0UL && c != ~0UL, isZ = known && r == 16 && down == c && across == 1, isN = known && c == 16 && down == 1 && across == r;
    if constexpr (r == 1 && c == 1 && down == 0 && across == 0 && tilesAcross == 1) return Inferred<NDExtLayoutPtn>();
    else if constexpr (r == 1 && c == 1 && down == 0 && across == 0 && tilesDown == 1) return Inferred<DNExtLayoutPtn>();
    else if constexpr (isN && r == 2 && tilesDown == 32) return Inferred<NNLayoutPtn, _2>();
    else if constexpr (isZ && tilesDown == r * c) return Inferred<NZLayoutPtn, Columns0>();
    else if constexpr (isZ && tilesAcross == r * c) return Inferred<ZZLayoutPtn, Columns0>();
    else if constexpr (isN && tilesAcross == r * c) return Inferred<ZNLayoutPtn, Rows0>();
    else if constexpr (r == 1 && c == 2 && down == 0 && tilesDown == 2 && across == 1) return Inferred<ScaleADNLayoutPtn, _2>();
    else if constexpr (r == 2 && c == 1 && down == 1 && across == 0 && tilesAcross == 2) return Inferred<ScaleBNDLayoutPtn, _2>();
    else return Unknown();
}
template <class T, class U> struct Inference : Unknown {};
template <class R, class C, class Down, class Across> struct Inference<Shape<R, C>, Stride<Down, Across>>
    : std::conditional_t<Std::is_tuple_v<R>, Unknown, std::conditional_t<Std::is_tuple_v<C>, Inference<C, Across>,
      std::conditional_t<__is_same<Across, _1>, Inferred<NDLayoutPtn>, std::conditional_t<__is_same<Down, _1>, Inferred<DNLayoutPtn>, Unknown>>>> {};
template <class R0, class R1, class C0, class C1, class D0, class D1, class A0, class A1>
struct Inference<Shape<Shape<R0, R1>, Shape<C0, C1>>, Stride<Stride<D0, D1>, Stride<A0, A1>>> : decltype(inferTiled<R0, C0, D0, D1, A0, A1>()) {};

template <class L> struct InfoOf : Unknown {};
template <class T, class U> struct InfoOf<Layout<T, U, Std::ignore_t>> : Inference<T, U> {};
template <class T, class U, class P, class R> struct InfoOf<Layout<T, U, Std::tuple<P, R>>> { using Pattern = P; using Trait = R; };
template <class L, class T, class U> constexpr auto layoutLike(const T& shape, const U& stride)
{
    return MakePatternLayout<typename InfoOf<L>::Pattern, typename InfoOf<L>::Trait>(shape, stride);
}
}
template <class L> using GetLayoutPattern = typename __te::InfoOf<std::__bare<L>>::Pattern;
template <class L> using GetLayoutTrait = typename __te::InfoOf<std::__bare<L>>::Trait;
template <class Tensor, class Pattern> constexpr bool IsSatisfiedPtnFormatV = __is_same<GetLayoutPattern<typename Tensor::layoutType>, Pattern>;
}
}
