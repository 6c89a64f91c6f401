// A mock of the kind that people write to run a kernel on a CPU: plain loops, and no checks or synchronisation.
// It has just what the kernels of benchmarks/peers.py use.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <deque>
#include <vector>

#define __global__
#define __vector__
#define __aicore__
#define __gm__
using GM_ADDR = uint8_t*;

namespace AscendC {
inline int64_t blockIdx, blockNum;
inline int64_t GetBlockIdx() { return blockIdx; }
inline int64_t GetBlockNum() { return blockNum; }

enum class TPosition { VECIN, VECOUT, VECCALC };

template <class T> struct LocalTensor {
    T* data;
    LocalTensor operator[](uint32_t offset) const { return {data + offset}; }
    T GetValue(uint32_t index) const { return data[index]; }
};

template <class T> struct GlobalTensor {
    T* data;
    void SetGlobalBuffer(T* start) { data = start; }
    GlobalTensor operator[](uint64_t offset) const { return {data + offset}; }
};

template <TPosition position, int depth> struct TQue {
    std::deque<void*> free, pending;
    static void* Take(std::deque<void*>& from)
    {
        void* first = from.front();
        from.pop_front();
        return first;
    }
    template <class T> LocalTensor<T> AllocTensor() { return {(T*)Take(free)}; }
    template <class T> LocalTensor<T> DeQue() { return {(T*)Take(pending)}; }
    template <class T> void EnQue(LocalTensor<T> tensor) { pending.push_back(tensor.data); }
    template <class T> void FreeTensor(LocalTensor<T> tensor) { free.push_back(tensor.data); }
};

struct TPipe {
    std::deque<std::vector<uint8_t>> buffers;
    template <class Queue> void InitBuffer(Queue& queue, int count, uint32_t size)
    {
        while (count--) queue.free.push_back(buffers.emplace_back(size).data());
    }
};

template <class T> void DataCopy(LocalTensor<T> dst, GlobalTensor<T> src, uint32_t count) { memcpy(dst.data, src.data, count * sizeof(T)); }
template <class T> void DataCopy(GlobalTensor<T> dst, LocalTensor<T> src, uint32_t count) { memcpy(dst.data, src.data, count * sizeof(T)); }

template <class T> void Add(LocalTensor<T> dst, LocalTensor<T> x, LocalTensor<T> y, int count)
{
    for (int at = 0; at < count; ++at) dst.data[at] = x.data[at] + y.data[at];
}
template <class T> void Adds(LocalTensor<T> dst, LocalTensor<T> x, T scalar, int count)
{
    for (int at = 0; at < count; ++at) dst.data[at] = x.data[at] + scalar;
}
template <class T> void Muls(LocalTensor<T> dst, LocalTensor<T> x, T scalar, int count)
{
    for (int at = 0; at < count; ++at) dst.data[at] = x.data[at] * scalar;
}
template <class T> void Exp(LocalTensor<T> dst, LocalTensor<T> x, int count)
{
    for (int at = 0; at < count; ++at) dst.data[at] = std::exp(x.data[at]);
}
template <class T> void ReduceMax(LocalTensor<T> dst, LocalTensor<T> x, LocalTensor<T>, int count)
{
    dst.data[0] = *std::max_element(x.data, x.data + count);
}
template <class T> void ReduceSum(LocalTensor<T> dst, LocalTensor<T> x, LocalTensor<T>, int count)
{
    T sum = 0;
    for (int at = 0; at < count; ++at) sum += x.data[at];
    dst.data[0] = sum;
}
}  // namespace AscendC

extern "C" void SetBlock(int index, int count) { AscendC::blockIdx = index, AscendC::blockNum = count; }
