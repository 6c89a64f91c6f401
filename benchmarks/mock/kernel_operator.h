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

template <class E> struct LocalTensor {
    E* data;
    LocalTensor operator[](uint32_t offset) const { return {data + offset}; }
    E GetValue(uint32_t index) const { return data[index]; }
};

template <class E> struct GlobalTensor {
    E* data;
    void SetGlobalBuffer(E* start) { data = start; }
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
    template <class E> LocalTensor<E> AllocTensor() { return {(E*)Take(free)}; }
    template <class E> LocalTensor<E> DeQue() { return {(E*)Take(pending)}; }
    template <class E> void EnQue(LocalTensor<E> tensor) { pending.push_back(tensor.data); }
    template <class E> void FreeTensor(LocalTensor<E> tensor) { free.push_back(tensor.data); }
};

struct TPipe {
    std::deque<std::vector<uint8_t>> buffers;
    template <class Queue> void InitBuffer(Queue& queue, int count, uint32_t size)
    {
        while (count--) queue.free.push_back(buffers.emplace_back(size).data());
    }
};

template <class E> void DataCopy(LocalTensor<E> dst, GlobalTensor<E> src, uint32_t count) { memcpy(dst.data, src.data, count * sizeof(E)); }
template <class E> void DataCopy(GlobalTensor<E> dst, LocalTensor<E> src, uint32_t count) { memcpy(dst.data, src.data, count * sizeof(E)); }

template <class E> void Add(LocalTensor<E> dst, LocalTensor<E> x, LocalTensor<E> y, int count)
{
    for (int at = 0; at < count; ++at) dst.data[at] = x.data[at] + y.data[at];
}
template <class E> void Adds(LocalTensor<E> dst, LocalTensor<E> x, E scalar, int count)
{
    for (int at = 0; at < count; ++at) dst.data[at] = x.data[at] + scalar;
}
template <class E> void Muls(LocalTensor<E> dst, LocalTensor<E> x, E scalar, int count)
{
    for (int at = 0; at < count; ++at) dst.data[at] = x.data[at] * scalar;
}
template <class E> void Exp(LocalTensor<E> dst, LocalTensor<E> x, int count)
{
    for (int at = 0; at < count; ++at) dst.data[at] = std::exp(x.data[at]);
}
template <class E> void ReduceMax(LocalTensor<E> dst, LocalTensor<E> x, LocalTensor<E>, int count)
{
    dst.data[0] = *std::max_element(x.data, x.data + count);
}
template <class E> void ReduceSum(LocalTensor<E> dst, LocalTensor<E> x, LocalTensor<E>, int count)
{
    E sum = 0;
    for (int at = 0; at < count; ++at) sum += x.data[at];
    dst.data[0] = sum;
}
}  // namespace AscendC

extern "C" void SetBlock(int index, int count) { AscendC::blockIdx = index, AscendC::blockNum = count; }
