// A tiling that is worked out at compile time ("GetMatmulApiTiling").
#include "adv/matmul/internals.h"
#include "adv/matmul/static_plan.h"

namespace AscendC::Impl {
constexpr int32_t L1_SIZE = (__ASCEMU_ARCH__ == 2201 || __ASCEMU_ARCH__ == 3510 ? 512 : 1024) * 1024;
}

namespace ascemu::static_plan {
constexpr int HALF_OF_L0 = 32768;

template <class T> constexpr int bits_of = AscendC::Internal::isFp4<T> || std::is_same<T, AscendC::int4b_t>::value ? 4 : 8 * sizeof(T);
template <size_t index, class Shape> constexpr int32_t extent_of = AscendC::Std::tuple_element<index, Shape>::type::value;
template <class Shape> constexpr int32_t last_extent_of = extent_of<AscendC::Std::tuple_size<Shape>::value - 1, Shape>;

constexpr Home home_of(AscendC::TPosition pos) { return AscendC::PhyPosIsL1(pos) ? Home::L1 : AscendC::PhyPosIsUB(pos) ? Home::UB : Home::GM; }

template <class Type> constexpr Operand operand(int lines, int base, bool across)
{
    Operand found = {lines, base, bits_of<typename Type::T>, across, home_of(Type::pos), Home::NONE};
    if constexpr (AscendC::HasScalePosition<Type>::value) found.scales = home_of(Type::scalePosition);
    return found;
}

template <class A_TYPE, class B_TYPE, class BIAS_TYPE> constexpr Problem problem_of(const MatmulConfig& c, const MatmulShapeParams& s, int l1Size)
{
    using BiasT = typename BIAS_TYPE::T;
    const int biasWords = !c.enableSetBias ? 0 : sizeof(BiasT) == 4 ? 2 : 1;
    const bool pairs = c.scheduleType == ScheduleType::OUTER_PRODUCT && c.iterateOrder != IterateOrder::UNDEF &&
        (c.doMultiDataLoad || (c.doNorm && A_TYPE::layout == LayoutMode::NONE));
    return {{operand<A_TYPE>(s.singleCoreM, s.basicM, A_TYPE::isTrans), operand<B_TYPE>(s.singleCoreN, s.basicN, !B_TYPE::isTrans)},
            int(s.singleCoreK), int(s.basicK), l1Size, biasWords,
            home_of(BIAS_TYPE::pos) == Home::L1 ? 0 : biasWords * AscendC::GetTypeSize<BiasT>(), c.enableQuantVector ? 8 : 0,
            !pairs ? NEITHER : c.iterateOrder == IterateOrder::ORDER_M ? B : A};
}

constexpr void set_tile(MatmulApiStaticTiling& t, const Problem& p)
{
    const Operand &a = p.operands[A], &b = p.operands[B];
    t.baseM = a.base; t.baseN = b.base; t.baseK = p.baseK; t.isBias = t.cfg.enableSetBias;
    t.dbL0A = a.base * p.baseK * a.bits / 8 <= HALF_OF_L0 ? 2 : 1;
    t.dbL0B = b.base * p.baseK * b.bits / 8 <= HALF_OF_L0 ? 2 : 1;
}

// The depths of this plan are in tiles.
constexpr void set_depths(MatmulApiStaticTiling& t, const Plan& plan)
{
    t.stepKa = plan.of[A].depth; t.depthA1 = t.stepKa * plan.of[A].step * plan.of[A].buffers;
    t.stepKb = plan.of[B].depth; t.depthB1 = t.stepKb * plan.of[B].step * plan.of[B].buffers;
}

// What follows from the tile and the depths, without the room for quantisation words.
template <class C_TYPE, class BIAS_TYPE> constexpr void set_sizes(MatmulApiStaticTiling& t, const Problem& p)
{
    const Operand &a = p.operands[A], &b = p.operands[B];
    t.M = t.singleCoreM = a.lines; t.N = t.singleCoreN = b.lines; t.Ka = t.Kb = t.singleCoreK = p.k;
    t.dbL0C = 1; t.shareMode = t.shareUbSize = 0; t.shareL0CSize = a.base * b.base * 4;
    const int lines = (a.home == Home::L1 ? 0 : t.depthA1 * a.base) + (b.home == Home::L1 ? 0 : t.depthB1 * b.base);
    t.shareL1Size = lines * p.baseK * a.bits / 8 + (p.biasBytes ? b.base * sizeof(typename BIAS_TYPE::T) : 0);
    const bool converts = C_TYPE::format == CubeFormat::ND || C_TYPE::pos == AscendC::TPosition::GM;
    t.transLength = converts ? a.base * b.base * bits_of<typename C_TYPE::T> / 8 : 0;
}
}

namespace AscendC {
template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE>
[[documented_on(2201, 3510)]] constexpr MatmulApiStaticTiling GetMatmulApiTiling(const MatmulConfig& mmCFG, int32_t l1Size = Impl::L1_SIZE)
{
    namespace sp = ascemu::static_plan;
    const MatmulShapeParams shape = {mmCFG.singleCoreM, mmCFG.singleCoreN, mmCFG.singleCoreK, mmCFG.basicM, mmCFG.basicN, mmCFG.basicK};
    const sp::Problem p = sp::problem_of<A_TYPE, B_TYPE, BIAS_TYPE>(mmCFG, shape, l1Size);
    MatmulApiStaticTiling t;
    t.cfg = mmCFG;
    if (!shape.basicM || !shape.basicN || !shape.basicK) return t;
    sp::set_tile(t, p);
    if (!shape.singleCoreM || !shape.singleCoreN || !shape.singleCoreK) return t;

    const sp::Plan plan = p.best(), small = p.for_one_fractal(t.isBias);
    sp::Plan inTiles = plan;
    for (sp::Share& share : inTiles.of) share.depth = sp::pieces(share.depth, p.tile_depth());
    sp::set_depths(t, small.is_possible() ? small : inTiles);
    t.stepM = plan.of[sp::A].step; t.stepN = plan.of[sp::B].step; t.iterateOrder = p.order(plan);
    sp::set_sizes<C_TYPE, BIAS_TYPE>(t, p);
    t.shareL1Size += p.quant_bytes(plan);
    const int linesOfA = A_TYPE::format == CubeFormat::ND && PhyPosIsUB(A_TYPE::pos) ? t.M : 0;
    const int linesOfB = B_TYPE::format == CubeFormat::ND && PhyPosIsUB(B_TYPE::pos) ? t.N : 0;
    t.transLength = sp::most(sp::most(t.transLength, p.bias_bytes(plan)), sp::most(linesOfA, linesOfB) * p.k * p.operands[sp::A].bits / 8);
    return t;
}

// The shapes are tuples of constants: M, N and K for the core, for L1, and for a tile. A fourth is B's own K.
template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE, class SingleShape, class L1Shape, class BaseShape>
[[documented_on(2201, 3510)]] constexpr MatmulApiStaticTiling GetMatmulApiTiling(const MatmulConfig& mmCFG, int32_t l1Size = Impl::L1_SIZE)
{
    namespace sp = ascemu::static_plan;
    using sp::extent_of;
    if (!extent_of<0, L1Shape> || !extent_of<1, L1Shape> || !extent_of<2, L1Shape> || !sp::last_extent_of<L1Shape>) {
        return GetMatmulApiTiling<A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE>(mmCFG, l1Size);
    }
    const MatmulShapeParams shape = {extent_of<0, SingleShape>, extent_of<1, SingleShape>, extent_of<2, SingleShape>,
                                     extent_of<0, BaseShape>, extent_of<1, BaseShape>, extent_of<2, BaseShape>};
    const sp::Problem p = sp::problem_of<A_TYPE, B_TYPE, BIAS_TYPE>(mmCFG, shape, l1Size);
    MatmulApiStaticTiling t;
    t.cfg = mmCFG;
    sp::set_tile(t, p);
    t.stepM = sp::pieces(extent_of<0, L1Shape>, t.baseM); t.stepN = sp::pieces(extent_of<1, L1Shape>, t.baseN); t.iterateOrder = 0;
    sp::set_depths(t, {{{sp::pieces(extent_of<2, L1Shape>, t.baseK), t.stepM, 2}, {sp::pieces(sp::last_extent_of<L1Shape>, t.baseK), t.stepN, 2}}});
    sp::set_sizes<C_TYPE, BIAS_TYPE>(t, p);
    t.Kb = sp::last_extent_of<SingleShape>;
    t.shareL1Size += t.depthB1 * t.baseN * p.quantBytes;
    t.transLength = sp::most(t.transLength, t.stepN * t.baseN * p.biasBytes);
    return t;
}
}
