// What MatmulImpl and MatmulClient share, and MatmulImpl, which the cube core calls itself ("Matmul Kernel侧接口").
#include "adv/matmul/engine.h"
#include "adv/matmul/static_tiling.h"
#include "basic/pipe.h"
#include "basic/system.h"
#include "rules.h"

namespace matmul = AscendC;

#define __MATMUL_CHIPS [[documented_on(2201, 3510, 2002, 3002)]]
#define __SPLIT_CHIPS [[documented_on(2201, 3510)]]
#define __IF_SYNC_OR_SPLIT [[documented_if(sync || __ASCEMU_ARCH__ == 2201 || __ASCEMU_ARCH__ == 3510, "this target has no asynchronous mode")]]
#define __PAGE_NOT_DUAL [[documented_if(!AscendC::ToMatmulConfig(MM_CFG).enableMixDualMaster, "it is not for enableMixDualMaster")]]
#define __NOT_ON_310B(option) if constexpr (__ASCEMU_ARCH__ == 3002) expect(!option, #option " is not documented for this target", "")
#define __NOT_DUAL [[requires(!(CLIENT && DUAL_MASTER), "it cannot be used with enableMixDualMaster")]]
#define __GIVES_TILES __NOT_DUAL [[requires(!CLIENT || CONFIG.enableGetTensorC, "it needs enableGetTensorC in the MatmulConfig")]] __IF_SYNC_OR_SPLIT
#define __BY_TILE __NOT_DUAL __IF_SYNC_OR_SPLIT [[requires(KIND != MatmulPolicyKind::THREE_BY_THREE, "NBuffer33MatmulPolicy has only IterateAll")]]

namespace ascemu {
template <bool CLIENT, class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE, const auto& MM_CFG, class MM_CB, MATMUL_POLICY_TEMPLATE_OF(MATMUL_POLICY)>
class MatmulCommon {
    template <class T> using Global = AscendC::GlobalTensor<T>;
    template <class T> using Local = AscendC::LocalTensor<T>;
    using SrcAT = typename A_TYPE::T;
    using SrcBT = typename B_TYPE::T;
    using DstT = typename C_TYPE::T;
    using BiasT = typename BIAS_TYPE::T;
    using Policy = MATMUL_POLICY<MM_CFG, MatmulCommon, A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE>;
    static constexpr bool STATIC = std::is_same<std::decay_t<decltype(MM_CFG)>, MatmulApiStaticTiling>::value;
    static constexpr MatmulConfig CONFIG = AscendC::ToMatmulConfig(MM_CFG);
    static constexpr MatmulPolicyKind KIND = std::is_same<Policy, typename Policy::Shipped>::value ? Policy::KIND : MatmulPolicyKind::CUSTOM;

public:
    using AType = A_TYPE;
    using BType = B_TYPE;
    using CType = C_TYPE;
    using BiasType = BIAS_TYPE;
    using CallBack = MM_CB;
    static constexpr bool DUAL_MASTER = CONFIG.enableMixDualMaster;

    MatmulCommon()
    {
        constexpr MatmulConfig config = AscendC::ToMatmulConfig(MM_CFG);
        engine_.Configure(config, describe_operand<A_TYPE>(), describe_operand<B_TYPE>(), describe_operand<C_TYPE>(), KIND, CLIENT);
        if constexpr (!std::is_same<MM_CB, AscendC::MatmulCallBackFunc<>>::value) {
            engine_.SetCallbacks(MM_CB::DataCopyOutPtr, MM_CB::CopyA1Ptr, MM_CB::CopyB1Ptr, {});
        }
    }
    void Register(int number)
    {
        engine_.Register(number);
        subBlockIdx_ = AscendC::GetSubBlockIdx();
        if constexpr (STATIC) Init(nullptr);
    }
    // The tiling may be on the stack or in GM.
    template <class Pointer>
    [[requires(!CONFIG.doNorm || !CONFIG.doIBShareNorm, "a MatmulConfig cannot have both doNorm and doIBShareNorm")]]
    [[requires(KIND != MatmulPolicyKind::THREE_BY_THREE || CONFIG.doMultiDataLoad, "NBuffer33MatmulPolicy needs the MDL template")]]
    [[requires((!CONFIG.doBasicBlock || isAmong<SrcAT, half, bfloat16_t, float>), "the BasicBlock template takes only half, bfloat16_t and float")]]
    [[requires((!CONFIG.isEnableChannelSplit || (C_TYPE::pos == AscendC::TPosition::GM && C_TYPE::format == CubeFormat::NZ && isAmong<DstT, float>)),
               "isEnableChannelSplit needs a C of float, in NZ, in GM")]]
    [[documented_if(CONFIG.scheduleType != ScheduleType::OUTER_PRODUCT || (C_TYPE::pos == AscendC::TPosition::GM && !CONFIG.doBasicBlock),
                    "OUTER_PRODUCT needs a C in GM, and the Norm or the MDL template")]]
    void Init(Pointer cubeTiling, AscendC::TPipe* tpipe = nullptr)
    {
        TCubeTiling tiling;
        bool given = false;
        if constexpr (std::is_pointer<Pointer>::value) {
            given = cubeTiling != nullptr;
            if constexpr (std::is_void<std::remove_pointer_t<Pointer>>::value) { if (given) tiling = *(const TCubeTiling*)cubeTiling; }
            else if (given) tiling = *cubeTiling;
        }
        if constexpr (STATIC) engine_.Init(tiling, MM_CFG, given);
        else engine_.Init(tiling, {}, given);
    }

    void SetOrgShape(int orgM, int orgN, int orgK) { engine_.SetOrgShape(orgM, orgN, orgK, orgK, 0); }
    void SetOrgShape(int orgM, int orgN, int orgKa, int orgKb, int orgKc = 0) { engine_.SetOrgShape(orgM, orgN, orgKa, orgKb, orgKc); }
    void SetSingleShape(int singleM, int singleN, int singleK) { engine_.SetTail(singleM, singleN, singleK); }
    void SetTail(int tailM = -1, int tailN = -1, int tailK = -1) { engine_.SetTail(tailM, tailN, tailK); }

    __MATMUL_CHIPS void SetTensorA(const Global<SrcAT>& gm, bool isTransposeA = false) { engine_.SetTensor<SrcAT, SrcBT>(0, gm, isTransposeA); }
    __MATMUL_CHIPS void SetTensorA(const Local<SrcAT>& leftMatrix, bool isTransposeA = false) { engine_.SetTensor<SrcAT, SrcBT>(0, leftMatrix, isTransposeA); }
    void SetTensorA(SrcAT aScalar) { engine_.SetConstant(0, aScalar); }
    __MATMUL_CHIPS void SetTensorB(const Global<SrcBT>& gm, bool isTransposeB = false) { engine_.SetTensor<SrcAT, SrcBT>(1, gm, isTransposeB); }
    __MATMUL_CHIPS void SetTensorB(const Local<SrcBT>& rightMatrix, bool isTransposeB = false) { engine_.SetTensor<SrcAT, SrcBT>(1, rightMatrix, isTransposeB); }
    void SetTensorB(SrcBT bScalar) { engine_.SetConstant(1, bScalar); }
    template <class Tensor> __NOT_DUAL void SetTensorScaleA(const Tensor& scales, bool isTransposeScaleA = false) { engine_.SetScales(0, scales, isTransposeScaleA); }
    template <class Tensor> __NOT_DUAL void SetTensorScaleB(const Tensor& scales, bool isTransposeScaleB = true) { engine_.SetScales(1, scales, isTransposeScaleB); }
    void SetSparseIndex(const Global<uint8_t>& indexGlobal) { engine_.SetSparseIndex(indexGlobal); }
    void SetBias(const Global<BiasT>& biasGlobal) { engine_.SetBias<SrcAT, BiasT>(biasGlobal); }
    void SetBias(const Local<BiasT>& inputBias) { engine_.SetBias<SrcAT, BiasT>(inputBias); }
    void DisableBias() { engine_.DisableBias(); }
    void ClearBias() { engine_.DisableBias(); }
    void SetQuantScalar(uint64_t quantScalar) { engine_.SetQuantScalar(quantScalar); }
    void SetQuantVector(const Global<uint64_t>& quantTensor) { engine_.SetQuantVector(quantTensor); }
    __NOT_DUAL __SPLIT_CHIPS void SetQuantVector(const Local<uint64_t>& quantTensor) { engine_.SetQuantVector(quantTensor); }
    [[documented_on(2002)]] void SetAntiQuantScalar(SrcAT offsetScalar, SrcAT scaleScalar) { engine_.SetAntiQuant(offsetScalar, scaleScalar); }
    [[documented_on(2002)]] void SetAntiQuantVector(const Local<SrcAT>& offsetTensor, const Local<SrcAT>& scaleTensor)
    {
        engine_.SetAntiQuant(offsetTensor, scaleTensor);
    }
    __SPLIT_CHIPS void SetHF32(bool enableHF32 = false, int32_t transMode = 0)
    {
        expect(transMode == 0 || transMode == 1, "SetHF32 takes a transMode of 0 or 1", "");
        engine_.SetHF32(enableHF32, transMode);
    }
    __SPLIT_CHIPS __PAGE_NOT_DUAL void SetUserDefInfo(uint64_t tilingPtr) { engine_.SetCallbackWord(0, tilingPtr); }
    template <class T> __SPLIT_CHIPS __PAGE_NOT_DUAL
    [[requires(!std::is_class<T>::value || (__ASCEMU_ARCH__ == 3510 && KIND == MatmulPolicyKind::CUSTOM),
               "it takes a struct only on 3510, as the UserDefDataType of a MatmulPolicy")]]
    void SetSelfDefineData(T dataPtr)
    {
        if constexpr (!std::is_class<T>::value) engine_.SetCallbackWord(1, (uint64_t)dataPtr);
    }
    __SPLIT_CHIPS void SetSubBlockIdx(uint8_t subBlockIdx) { subBlockIdx_ = subBlockIdx; }
    __SPLIT_CHIPS uint8_t GetSubBlockIdx() { return subBlockIdx_; }

    template <class T> __SPLIT_CHIPS __PAGE_NOT_DUAL void SetWorkspace(const Global<T>& addr) { SetWorkspace(addr.GetPhyAddr(), 0); }
    template <class T> __SPLIT_CHIPS __PAGE_NOT_DUAL void SetWorkspace(__gm__ const T* addr, int size)
    {
        Global<DstT> workspace;
        workspace.SetGlobalBuffer((__gm__ DstT*)addr);
        engine_.SetWorkspace(workspace);
    }
    // The model converts formats without any space in the UB.
    __NOT_DUAL [[documented_on(2002, 3510)]] void SetLocalWorkspace(const Local<uint8_t>& tmpBuffer) {}
    void End() { engine_.End(); }

    template <bool sync = true> __BY_TILE bool Iterate(bool enPartialSum = false)
    {
        __NOT_ON_310B(enPartialSum);
        return engine_.Iterate(sync, enPartialSum);
    }
    template <bool sync = true, class T> __BY_TILE __SPLIT_CHIPS
    [[requires((C_TYPE::format == CubeFormat::NZ && std::is_same<T, typename Policy::L0cT>::value), "a C in CO1 is in NZ, and of the type of the sums")]]
    bool Iterate(bool enPartialSum, const Local<T>& localCmatrix) { return engine_.IterateInto(localCmatrix, enPartialSum); }
    template <bool sync = true> __IF_SYNC_OR_SPLIT
    void IterateAll(const Global<DstT>& gm, uint8_t enAtomic = 0, bool enSequentialWrite = false, bool waitIterateAll = false, bool fakeMsg = false)
    {
        engine_.IterateAll(gm, enAtomic, enSequentialWrite, sync, waitIterateAll, fakeMsg);
    }
    template <bool sync = true> __IF_SYNC_OR_SPLIT [[documented_on(2201, 3510, 3002)]]
    void IterateAll(const Local<DstT>& ubCmatrix, uint8_t enAtomic = 0, bool enSequentialWrite = false, bool waitIterateAll = false)
    {
        engine_.IterateAll(ubCmatrix, enAtomic, enSequentialWrite, sync, waitIterateAll, false);
    }
    template <bool sync = true> __GIVES_TILES void GetTensorC(const Global<DstT>& gm, uint8_t enAtomic = 0, bool enSequentialWrite = false)
    {
        __NOT_ON_310B(enSequentialWrite);
        engine_.GetTensorC(gm, enAtomic, enSequentialWrite, sync);
    }
    template <bool sync = true> __GIVES_TILES
    [[requires(CONFIG.scheduleType != ScheduleType::OUTER_PRODUCT, "OUTER_PRODUCT gives its tiles only to GM")]]
    [[documented_if(__ASCEMU_ARCH__ != 2002 || C_TYPE::format == CubeFormat::NZ, "this target gives only NZ to the UB")]]
    void GetTensorC(const Local<DstT>& co2Local, uint8_t enAtomic = 0, bool enSequentialWrite = false)
    {
        __NOT_ON_310B(enSequentialWrite);
        engine_.GetTensorC(co2Local, enAtomic, enSequentialWrite, true);
    }
    template <bool sync = true, bool doPad = false>
    void GetTensorC(const Local<DstT>& c, uint8_t enAtomic, bool enSequentialWrite, uint32_t height, uint32_t width = 0, uint32_t srcGap = 0, uint32_t dstGap = 0)
    {
        if constexpr (doPad) not_modelled("Matmul's GetTensorC with doPad is not modelled");
        GetTensorC<sync>(c, enAtomic, enSequentialWrite);
    }
    template <bool sync = true> __GIVES_TILES
    [[documented_if(CLIENT || __ASCEMU_ARCH__ == 2002, "only a mixed kernel, or a 310P, gives a tile to both GM and the UB")]]
    void GetTensorC(const Global<DstT>& gm, const Local<DstT>& co2Local, uint8_t enAtomic = 0, bool enSequentialWrite = false)
    {
        engine_.GetTensorC(gm, enAtomic, enSequentialWrite, true);
        engine_.CopyToUB(co2Local, gm, co2Local.GetSize(), true);
    }
    template <bool sync = true> __GIVES_TILES Global<DstT> GetTensorC(uint8_t enAtomic = 0, bool enSequentialWrite = false)
    {
        Global<DstT> tile;
        engine_.GetCachedTile(tile);
        return tile;
    }
    template <bool isTurnOnDebug = true> [[requires(!isTurnOnDebug, "it is reserved, and not yet of use")]] MatrixOffset GetOffsetC() { return {}; }

protected:
    MatmulEngine engine_;
    uint8_t subBlockIdx_ = 0;
};

// The arguments of REGIST_MATMUL_OBJ are objects, each with or without the address of its tiling.
inline void register_matmuls(int number) {}
template <class Object> void register_matmuls(int number, Object& object) { object.Register(number); }
template <class Object, class Next, class... Rest> void register_matmuls(int number, Object& object, Next&& next, Rest&&... rest)
{
    object.Register(number);
    if constexpr (std::is_class<std::decay_t<Next>>::value) {
        register_matmuls(number + 1, next, rest...);
    } else {
        object.Init(next);
        register_matmuls(number + 1, rest...);
    }
}
}

namespace AscendC {
template <__MATMUL_PARAMETERS> class MatmulImpl : public ascemu::MatmulCommon<false, __MATMUL_ARGUMENTS> {
public:
    [[documented_on(2201, 3510, 2002)]] __PAGE_NOT_DUAL void SetBatchNum(int32_t batchA, int32_t batchB) { this->engine_.SetBatchNum(batchA, batchB); }
    // How many results leave L0C at a time changes none of them.
    void SetNBatchOutNum(int32_t nBatchOutNum) {}
    template <class Tensor> [[documented_on(2201, 3510, 2002)]]
    [[documented_if(__ASCEMU_ARCH__ != 2002 || A_TYPE::layout == LayoutMode::NORMAL, "this target has only the NORMAL layout")]]
    void IterateBatch(const Tensor& c, bool enPartialSum, uint8_t enAtomic, bool enSequentialWrite, uint32_t matrixStrideA = 0,
                      uint32_t matrixStrideB = 0, uint32_t matrixStrideC = 0)
    {
        this->engine_.IterateBatch(c, enAtomic, enSequentialWrite, true, false, enPartialSum, matrixStrideA, matrixStrideB);
    }
};
}
