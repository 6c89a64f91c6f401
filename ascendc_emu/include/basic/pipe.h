#include "basic/flags.h"
#include "basic/tensor.h"

namespace AscendC {
template <TPosition src, TPosition dst, int32_t depth, auto mask = 0> class [[native]] TQueBind {
public:
    TQueBind();
    template <class T> LocalTensor<T> AllocTensor();
    template <class T> void FreeTensor(LocalTensor<T>& tensor);
    template <class T> bool EnQue(const LocalTensor<T>& tensor);
    template <class T> LocalTensor<T> DeQue();
    bool VacantInQue();
    bool HasTensorInQue();
    int32_t GetTensorCountInQue();
    bool HasIdleBuffer();
    void FreeAllEvent();
};

template <TPosition pos, int32_t depth, auto mask = 0> class [[native]] TQue : public TQueBind<pos, pos, depth, mask> {
public:
    TQue();
};

template <TPosition pos = TPosition::LCM> class [[native]] TBuf {
public:
    TBuf();
    template <class T> LocalTensor<T> Get();
    template <class T> LocalTensor<T> Get(uint32_t len);
    template <class T> LocalTensor<T> GetWithOffset(uint32_t size, uint32_t bufOffset);
};

class [[native]] TPipe {
public:
    TPipe();
    ~TPipe();
    template <class T> bool InitBuffer(T& que, uint8_t num, uint32_t len);
    template <TPosition bufPos> bool InitBuffer(TBuf<bufPos>& buf, uint32_t len);
    template <HardEvent evt> TEventID AllocEventID();
    template <HardEvent evt> void ReleaseEventID(TEventID id);
    template <HardEvent evt> TEventID FetchEventID();
    TEventID FetchEventID(HardEvent evt);
    void Reset();
    void Destroy();
};
}

namespace AscendC { template <class T, TPosition pos> bool PopStackBuffer(LocalTensor<T>& popLocal); }
AscendC::TPipe* GetTPipePtr();
namespace AscendC { using ::GetTPipePtr; }
