// MatmulClient, which a vector core calls so that its cube core does the work ("REGIST_MATMUL_OBJ").
#include "adv/matmul/matmul.h"

namespace ascemu {
bool is_matmul_server();
void start_matmul_service(const __gm__ void* workspace);
void stop_matmul_service();

// The cube core serves until this object's life ends on its vector cores.
class MatmulService {
public:
    // Gives whether this core has been the server, and must now return. Its objects come first, as the clients' draw on them.
    template <class Object, class... Rest> bool Start(const __gm__ void* workspace, Object& object, Rest&&... rest)
    {
        started_ = !Object::DUAL_MASTER;
        const bool serves = started_ && is_matmul_server();
        if (serves) register_matmuls(0, object, rest...);
        if (started_) start_matmul_service(workspace);
        if (!serves) register_matmuls(0, object, rest...);
        return serves;
    }
    ~MatmulService() { if (started_) stop_matmul_service(); }

private:
    bool started_ = false;
};
}

namespace AscendC {
template <__MATMUL_PARAMETERS> class MatmulClient : public ascemu::MatmulCommon<true, __MATMUL_ARGUMENTS> {
    using DstT = typename C_TYPE::T;

public:
    template <bool sync = true, bool waitIterateBatch = false, class Tensor> __PAGE_NOT_DUAL
    [[documented_if((sync || std::is_same<Tensor, GlobalTensor<DstT>>::value), "the asynchronous mode writes only to GM")]]
    void IterateBatch(const Tensor& c, uint32_t batchA, uint32_t batchB, bool enSequentialWrite, uint32_t matrixStrideA = 0,
                      uint32_t matrixStrideB = 0, uint32_t matrixStrideC = 0, bool enPartialSum = false, uint8_t enAtomic = 0)
    {
        this->engine_.SetBatchNum(batchA, batchB);
        this->engine_.IterateBatch(c, enAtomic, enSequentialWrite, sync, waitIterateBatch, enPartialSum, matrixStrideA, matrixStrideB);
    }
    template <bool sync = true, bool waitIterateBatch = false>
    [[requires(!ToMatmulConfig(MM_CFG).enableMixDualMaster, "it cannot be used with enableMixDualMaster")]]
    [[requires(A_TYPE::layout != LayoutMode::NORMAL && B_TYPE::layout != LayoutMode::NORMAL, "it is not for the NORMAL layout")]]
    void IterateNBatch(uint32_t batchLoop, uint32_t batchA, uint32_t batchB, bool enSequentialWrite, uint32_t matrixStrideA = 0,
                       uint32_t matrixStrideB = 0, uint32_t matrixStrideC = 0, bool enPartialSum = false, uint8_t enAtomic = 0)
    {
        this->engine_.SetBatchNum(batchA, batchB);
        this->engine_.IterateNBatch(batchLoop, enAtomic, enSequentialWrite, sync, waitIterateBatch, enPartialSum, matrixStrideA, matrixStrideB);
    }
    template <bool sync = true> __PAGE_NOT_DUAL GlobalTensor<DstT> GetBatchTensorC(uint32_t batchA, uint32_t batchB, bool enSequentialWrite = false)
    {
        GlobalTensor<DstT> batch;
        this->engine_.GetBatchTensorC(batch);
        return batch;
    }
    template <bool sync = true> __PAGE_NOT_DUAL void GetBatchTensorC(const LocalTensor<DstT>& c, uint32_t batchA, uint32_t batchB, bool enSequentialWrite = false)
    {
        this->engine_.GetBatchTensorC(c);
    }
    template <bool sync = true> __PAGE_NOT_DUAL GlobalTensor<DstT> GetBatchC(uint32_t batchA, uint32_t batchB, bool enSequentialWrite = false)
    {
        return GetBatchTensorC<sync>(batchA, batchB);
    }
    template <bool sync = true> __PAGE_NOT_DUAL void GetBatchC(const LocalTensor<DstT>& c, uint32_t batchA, uint32_t batchB, bool enSequentialWrite = false)
    {
        GetBatchTensorC<sync>(c, batchA, batchB);
    }
    __PAGE_NOT_DUAL void AsyncGetTensorC(const LocalTensor<DstT>& c)
    {
        GlobalTensor<DstT> tile;
        this->engine_.GetCachedTile(tile);
        this->engine_.CopyToUB(c, tile, tile.GetSize(), false);
    }
    __PAGE_NOT_DUAL void WaitGetTensorC() { this->engine_.WaitGetTensorC(); }
    void WaitIterateAll() { this->engine_.Wait(); }
    __PAGE_NOT_DUAL void WaitIterateBatch() { this->engine_.Wait(); }
};
}
