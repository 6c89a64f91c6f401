// The matrix product.
#if __ASCEMU_ARCH__ == 3510
#include "tensor_api/atoms.h"

namespace AscendC {
namespace Te {
enum class MmadType : uint8_t { NORMAL, MX };
struct MmadTrait {
    constexpr MmadTrait() {}
    constexpr MmadTrait(int32_t fmOffset, bool kDirectionAlign, bool cmatrixSource, bool disableGemv, MmadType mmadType)
        : fmOffset(fmOffset), kDirectionAlign(kDirectionAlign), cmatrixSource(cmatrixSource), disableGemv(disableGemv), mmadType(mmadType) {}
    int32_t fmOffset = 0;
    bool kDirectionAlign = false;
    bool cmatrixSource = false;
    bool disableGemv = true;
    MmadType mmadType = MmadType::NORMAL;
};
__TE_TRAIT_DEFAULT(Mmad)
struct MmadParams {
    constexpr MmadParams() {}
    constexpr MmadParams(uint16_t m, uint16_t n, uint16_t k, uint8_t unitFlag, bool cmatrixInitVal)
        : m(m), n(n), k(k), unitFlag(unitFlag), cmatrixInitVal(cmatrixInitVal) {}
    uint16_t m = 0;
    uint16_t n = 0;
    uint16_t k = 0;
    uint8_t unitFlag = 0;
    bool cmatrixInitVal = false;
};

struct MmadOperation {
    using __default = MmadTraitDefault;
    template <class P> using __params = MmadParams;
    template <class Trait, const Trait& trait, class C, class A, class B> static void Mmad(const C& c, const A& a, const B& b, const MmadParams& params)
    {
        multiply<trait>(c, a, b, 0, trait.cmatrixSource, params.cmatrixInitVal, params);
    }
    // A bias in L0C is whatever the result already holds.
    template <class Trait, const Trait& trait, class C, class A, class B, class Bias>
    static void Mmad(const C& c, const A& a, const B& b, const Bias& bias, const MmadParams& params)
    {
        constexpr bool inTable = __te::liesIn<Bias, Location::BIAS>;
        static_assert(inTable || __te::liesIn<Bias, Location::L0C>, "Mmad needs its bias in BIAS or L0C");
        static_assert(__is_same<__te::Element<Bias>, __te::Element<C>>, "the bias and the result differ in element type");
        multiply<trait>(c, a, b, (uint64_t)bias.Data().Get(), inTable, false, params);
    }

    template <const MmadTrait& trait, class C, class A, class B>
    static void multiply(const C& c, const A& a, const B& b, uint64_t bias, bool addsBias, bool clears, const MmadParams& p)
    {
        using namespace __te;
        static_assert(liesIn<C, Location::L0C> && liesIn<A, Location::L0A> && liesIn<B, Location::L0B>, "Mmad needs its operands in L0C, L0A and L0B");
        static_assert(form<C> == Form::nz && form<A> == Form::nz && form<B> == Form::zn, "Mmad needs NZ in L0C and L0A, and ZN in L0B");
        if ASCEND_IS_AIC {
            // One register holds both addresses.
            auto sums = (__cc__ Element<C>*)((__cc__ uint8_t*)c.Data().Get() + (bias << 32));
            if constexpr (trait.mmadType == MmadType::MX) {
                asc_mmad_mx(sums, a.Data().Get(), b.Data().Get(), p.m, p.k, p.n, p.unitFlag, trait.disableGemv, addsBias, clears);
            } else {
                asc_mmad(sums, a.Data().Get(), b.Data().Get(), p.m, p.k, p.n, p.unitFlag, trait.disableGemv, addsBias, clears);
            }
        }
    }
};
}
}
#endif
