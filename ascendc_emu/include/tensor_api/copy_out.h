// Copies out of L0C, with conversion, quantisation and ReLU on the way.
#if __ASCEMU_ARCH__ == 3510
#include "tensor_api/atoms.h"

namespace AscendC {
namespace Te {
enum class RoundMode : uint8_t { DEFAULT, HYBRID };
enum DualDstMode : uint8_t { DUAL_DST_DISABLE, DUAL_DST_SPLIT_M, DUAL_DST_SPLIT_N };
struct FixpipeParams {
    constexpr FixpipeParams() {}
    constexpr FixpipeParams(uint8_t unitFlag, bool subBlockId = false) : unitFlag(unitFlag), subBlockId(subBlockId) {}
    uint8_t unitFlag = 0;
    bool subBlockId = false;
};

namespace __te {
struct OutTrait {
    constexpr OutTrait() {}
    constexpr OutTrait(RoundMode roundMode, bool enableRelu, bool enableChannelSplit, DualDstMode dualDstCtl = DUAL_DST_DISABLE)
        : roundMode(roundMode), enableRelu(enableRelu), enableChannelSplit(enableChannelSplit), dualDstCtl(dualDstCtl) {}
    RoundMode roundMode = RoundMode::DEFAULT;
    bool enableRelu = false;
    bool enableChannelSplit = false;
    DualDstMode dualDstCtl = DUAL_DST_DISABLE;
};

// From U to T, with no word of quantisation, with one, or with one for each column.
enum class Words { none, one, each };
template <class T, class U, Words words, bool hybrid> constexpr QuantMode_t modeOf()
{
    constexpr bool real = __is_same<U, float>;
    static_assert(!hybrid || (real && __is_same<T, hifloat8_t>), "RoundMode::HYBRID is only for float to hifloat8_t");
#define __QUANTISES(condition, mode) else if constexpr (condition) return words == Words::each ? QuantMode_t::V##mode : QuantMode_t::mode;
    if constexpr (words == Words::none) {
        static_assert(__is_same<T, U> || (real && Std::is_one_of_v<T, half, bfloat16_t>), "this conversion needs quantisation");
        return __is_same<T, U> ? QuantMode_t::NoQuant : __is_same<T, half> ? QuantMode_t::F322F16 : QuantMode_t::F322BF16;
    }
    __QUANTISES((!real && __is_same<T, half>), DEQF16)
    __QUANTISES((!real && __is_same<T, bfloat16_t>), QS322BF16_PRE)
    __QUANTISES((!real && Std::is_one_of_v<T, int8_t, uint8_t>), REQ8)
    __QUANTISES((real && Std::is_one_of_v<T, int8_t, uint8_t>), QF322B8_PRE)
    __QUANTISES((real && __is_same<T, half>), QF322F16_PRE)
    __QUANTISES((real && __is_same<T, bfloat16_t>), QF322BF16_PRE)
    __QUANTISES((real && __is_same<T, float>), QF322F32_PRE)
    __QUANTISES((real && __is_same<T, fp8_e4m3fn_t>), QF322FP8_PRE)
    __QUANTISES(hybrid, QF322HIF8_PRE_HYBRID)
    __QUANTISES((real && __is_same<T, hifloat8_t>), QF322HIF8_PRE)
    else static_assert(sizeof(T) == 0, "there is no quantisation between these types");
#undef __QUANTISES
}

// One instruction. `matrices` are at the strides of the batch.
struct Transfer {
    Form form;
    uint64_t rows;
    uint64_t columns;
    uint64_t dstStride;
    uint64_t matrices;
    uint64_t dstMatrixStride;
};
template <class D> Transfer transferTo(const D& dst, const Matrices& from)
{
    const auto& shape = dst.layout_.shape_;
    const auto& stride = dst.layout_.stride_;
    if constexpr (form<D> == Form::nc1hwc0) {
        return {Form::nz, uint64_t(Te::Get<2>(shape) * Te::Get<3>(shape)), uint64_t(Te::Get<1>(shape) * Te::Get<4>(shape)), uint64_t(Te::Get<1>(stride)), 1, 0};
    } else if constexpr (form<D> == Form::nchw) {
        return {Form::columns, uint64_t(Te::Get<2>(shape) * Te::Get<3>(shape)), uint64_t(Te::Get<1>(shape)), uint64_t(Te::Get<1>(stride)), 1, 0};
    } else if constexpr (form<D> == Form::nhwc) {
        return {Form::rows, uint64_t(Te::Get<1>(shape) * Te::Get<2>(shape)), uint64_t(Te::Get<3>(shape)), uint64_t(Te::Get<2>(stride)), 1, 0};
    } else {
        Matrices to = matricesOf(dst);
        uint64_t rows = Std::min(to.rows.count(), from.rows.count()), columns = Std::min(to.columns.count(), from.columns.count());
        return {form<D>, rows, columns, form<D> == Form::rows ? to.rows.step : to.columns.step, from.count, to.step};
    }
}

#define __OUT_ARGUMENTS(...)                                                                                        \
    dst, src, t.columns, t.rows, t.dstStride, from.columns.step / 16, __VA_ARGS__, 0, p.unitFlag, mode, trait.enableRelu, \
    trait.enableChannelSplit, t.form == Form::rows, 0, 0, false, 0, false, false, false, t.form == Form::columns
template <class Where, class P, class U>
void issue(P dst, __cc__ U* src, const Transfer& t, const Matrices& from, uint64_t mode, const OutTrait& trait, const FixpipeParams& p)
{
    asc_set_l0c2gm_nz2nd(t.matrices, from.step / 16, t.dstMatrixStride);
    if (t.form == Form::columns) asc_set_l0c2gm_channel_para(from.columns.innerStep << 48);
    if constexpr (__is_same<Where, Location::GM>) asc_copy_l0c2gm(__OUT_ARGUMENTS(0));
    else if constexpr (__is_same<Where, Location::L1>) asc_copy_l0c2l1(__OUT_ARGUMENTS(0));
    else asc_copy_l0c2ub(__OUT_ARGUMENTS(trait.dualDstCtl, p.subBlockId));
}
#undef __OUT_ARGUMENTS

// The words pass through the start of the Fixpipe buffer, for this many columns at a time.
constexpr uint64_t MOST_WORDS = 512;
inline void loadWords(__cbuf__ uint64_t* words, uint64_t count)
{
    asc_sync_pipe(PIPE_FIX);
    asc_copy_l12fb((__fbuf__ uint64_t*)0, words, 1, aligned(count, 16) / 8, 0, 0);
    asc_set_l0c2gm_config(0, 0, false);
    asc_sync_pipe(PIPE_FIX);
}

template <class Where, Words words, bool hybrid, class D, class S, class Q>
void copyOut(const D& dst, const S& src, const Q& quant, const OutTrait& trait, const FixpipeParams& params)
{
    constexpr Form to = form<D>;
    constexpr bool isImage = to >= Form::nchw && to <= Form::nc1hwc0;
    static_assert(liesIn<S, Location::L0C> && liesIn<D, Where>, "the source must be in L0C, and the destination where the copy's name says");
    static_assert(form<S> == Form::nz && (to == Form::nz || (to <= Form::columns && !liesIn<D, Location::L1>) || (isImage && liesIn<D, Location::GM>)),
                  "this copy does not take this pair of layout patterns");
    constexpr QuantMode_t mode = modeOf<Element<D>, Element<S>, words, hybrid>();
    Matrices from = matricesOf(src);
    Transfer all = transferTo(dst, from);
    if constexpr (isImage) requireOneImage(dst);
    if constexpr (to == Form::nz && liesIn<D, Location::UB>) {
        __RULE(trait.dualDstCtl != DUAL_DST_SPLIT_N, "param-range", "an NZ destination cannot be split by columns");
    }
    if constexpr (words == Words::each) {
        static_assert(liesIn<Q, Location::L1> && __is_same<Element<Q>, uint64_t>, "the words of quantisation are uint64_t in L1");
        bool singly = isBatch<Q> || to == Form::nz;
        Matrices target = matricesOf(dst);
        for (uint64_t at = 0; at < (singly ? from.count : 1); ++at) {
            for (uint64_t first = 0; first < all.columns; first += MOST_WORDS) {
                Transfer part = all;
                part.columns = Std::min(all.columns - first, MOST_WORDS), part.matrices = singly ? 1 : all.matrices;
                loadWords(quant.Data().Get() + at * matricesOf(quant).step + first, part.columns);
                issue<Where>(dst.Data().Get() + at * target.step + first / target.columns.inner * target.columns.step,
                             src.Data().Get() + at * from.step + first / 16 * from.columns.step, part, from, mode, trait, params);
            }
        }
    } else {
        if constexpr (words == Words::one) asc_set_l0c_copy_prequant(quant);
        // A batch of NZ matrices is one matrix with all their columns.
        if constexpr (to == Form::nz && isBatch<S>) {
            Matrices target = matricesOf(dst);
            all.columns = Std::min(from.count * from.columns.count(), target.count * target.columns.count());
        }
        issue<Where>(dst.Data().Get(), src.Data().Get(), all, from, mode, trait, params);
    }
}

template <class Where> struct OutOfL0C {
    template <class P> using __params = FixpipeParams;
    template <class Trait, const Trait& trait, class D, class S> static void Copy(const D& dst, const S& src, const FixpipeParams& params = {})
    {
        if ASCEND_IS_AIC copyOut<Where, Words::none, trait.roundMode == RoundMode::HYBRID>(dst, src, 0, trait, params);
    }
    template <class Trait, const Trait& trait, class D, class S, class Q, class = std::enable_if_t<IsAttrTensorV<Q> || __is_same<Q, uint64_t>>>
    static void Copy(const D& dst, const S& src, const Q& quant, const FixpipeParams& params = {})
    {
        constexpr Words words = IsAttrTensorV<Q> ? Words::each : Words::one;
        if ASCEND_IS_AIC copyOut<Where, words, trait.roundMode == RoundMode::HYBRID>(dst, src, quant, trait, params);
    }
};
}

#define __OUT_OF_L0C(Where)                                                                       \
    struct CopyL0C2##Where##Trait : __te::OutTrait { using OutTrait::OutTrait; };                 \
    __TE_TRAIT_DEFAULT(CopyL0C2##Where)                                                           \
    struct CopyL0C2##Where : __te::OutOfL0C<Location::Where> { using __default = CopyL0C2##Where##TraitDefault; };
__OUT_OF_L0C(GM) __OUT_OF_L0C(UB) __OUT_OF_L0C(L1)
#undef __OUT_OF_L0C
}
}
#endif
