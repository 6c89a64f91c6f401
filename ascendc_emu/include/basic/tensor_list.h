// A dynamic input. In 64-bit words it is: the byte offset of its pointers; for each tensor a word that holds the rank,
// and the extents; the pointers. The high half of the first rank word is the count, or else each is the tensor's index.
#include "basic/tensor.h"

namespace AscendC {
template <class T> class [[documented_on(2002, 2201, 3510)]] TensorDesc {
public:
    void SetShapeAddr(uint64_t* shapePtr) { extents_ = shapePtr; }
    uint64_t GetDim() { return rank_; }
    uint64_t GetIndex() { return index_; }
    uint64_t GetShape(uint32_t offset) { return extents_[offset]; }
    __gm__ T* GetDataPtr() { return data_; }
    // The vendor's gives it a size in bytes, not in elements.
    GlobalTensor<T> GetDataObj()
    {
        uint64_t size = sizeof(T);
        for (uint32_t axis = 0; axis < rank_; ++axis) size *= extents_[axis];
        GlobalTensor<T> tensor;
        tensor.SetGlobalBuffer(data_, size);
        return tensor;
    }

private:
    friend class ListTensorDesc;
    uint32_t rank_ = 0;
    uint32_t index_ = 0;
    uint64_t* extents_ = nullptr;
    __gm__ T* data_ = nullptr;
};

class [[documented_on(2002, 2201, 3510)]] ListTensorDesc {
public:
    ListTensorDesc() {}
    ListTensorDesc(__gm__ void* data, uint32_t length = 0xffffffff, uint32_t shapeSize = 0xffffffff) { Init(data); }
    void Init(__gm__ void* data, uint32_t length = 0xffffffff, uint32_t shapeSize = 0xffffffff) { words_ = (__gm__ uint64_t*)data; }
    uint32_t GetSize()
    {
        const uint32_t count = words_[1] >> 32;
        return count ? count : 1 + (words_[words_[0] / 8 - EntryWords()] >> 32);
    }
    template <class T> __gm__ T* GetDataPtr(uint32_t index) { return (__gm__ T*)words_[words_[0] / 8 + index]; }
    template <class T> void GetDesc(TensorDesc<T>& desc, uint32_t index)
    {
        desc.rank_ = words_[1];
        desc.index_ = index;
        desc.data_ = GetDataPtr<T>(index);
        for (uint32_t axis = 0; axis < desc.rank_; ++axis) desc.extents_[axis] = words_[2 + index * EntryWords() + axis];
    }

private:
    uint32_t EntryWords() { return uint32_t(words_[1]) ? uint32_t(words_[1]) + 1 : 2; }
    __gm__ uint64_t* words_ = nullptr;
};
}
