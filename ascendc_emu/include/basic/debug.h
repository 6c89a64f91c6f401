// Printing, dumping and marking from a kernel ("调试接口", "调测接口").
#include <cstdio>
#include "basic/system.h"
#include "basic/tensor.h"
#include "rules.h"

template <class... Args> void PRINTF(const char* format, Args... args) { printf(format, args...); }
[[documented_on(2201, 3510)]] void asc_time_stamp(uint32_t desc_id);
// The empty pack makes it lose to the host's.
template <class... None> [[documented_on(2201, 3510)]] uint64_t clock(None...) { return AscendC::GetSystemCycle(); }

template <class T> [[documented_on(2201, 3510)]] void asc_dump_gm(__gm__ T* input, uint32_t desc, uint32_t dump_size);
template <class T> [[documented_on(2201, 3510)]] void asc_dump_ubuf(__ubuf__ T* input, uint32_t desc, uint32_t dump_size);
template <class T> [[documented_on(2201, 3510)]] void asc_dump_l1buf(__cbuf__ T* input, uint32_t desc, uint32_t dump_size);
template <class T> [[documented_on(2201, 3510)]] void asc_dump_cbuf(__cc__ T* input, uint32_t desc, uint32_t dump_size);
template <class T> [[documented_on(2201, 3510)]] void asc_dump(T* input, uint32_t desc, uint32_t dump_size);

// What a call becomes when its output is switched off.
template <class... Explicit, class... Args> void __ascemu_silenced(const Args&...) {}
namespace std { using ::__ascemu_silenced; }

// Marks for the vendor's profilers, which change no result.
[[documented_on(2201, 3510)]] inline void asc_prof_start() {}
[[documented_on(2201, 3510)]] inline void asc_prof_stop() {}
template <pipe_t pipe = PIPE_S> [[documented_on(3510)]] void asc_mark_stamp(uint16_t idx)
{
    ::ascemu::expect(idx <= 4095, "asc_mark_stamp takes an idx of at most 4095", "");
}
template <pipe_t pipe = PIPE_S, uint16_t idx> [[documented_on(3510), documented_if(idx <= 4095, "idx is at most 4095")]] void asc_mark_stamp() {}
#define TRACE_START(...)
#define TRACE_STOP(...)

namespace AscendC {
using ::printf;
using ::PRINTF;
using ::__ascemu_silenced;

template <class T> [[documented_on(2002, 2201, 3002, 3510)]] void DumpTensor(const LocalTensor<T>& tensor, uint32_t desc, uint32_t dumpSize);
template <class T> [[documented_on(2002, 2201, 3002, 3510)]] void DumpTensor(const GlobalTensor<T>& tensor, uint32_t desc, uint32_t dumpSize);
template <class T> [[documented_on(2002, 2201, 3002, 3510)]] void DumpTensor(const LocalTensor<T>& tensor, uint32_t desc, uint32_t dumpSize, const ShapeInfo& shapeInfo);
template <class T> [[documented_on(2002, 2201, 3002, 3510)]] void DumpTensor(const GlobalTensor<T>& tensor, uint32_t desc, uint32_t dumpSize, const ShapeInfo& shapeInfo);
template <class T> [[documented_on(2002, 2201, 3510)]] void DumpAccChkPoint(const LocalTensor<T>& tensor, uint32_t index, uint32_t countOff, uint32_t dumpSize) { DumpTensor(tensor[countOff], index, dumpSize); }
template <class T> [[documented_on(2002, 2201, 3510)]] void DumpAccChkPoint(const GlobalTensor<T>& tensor, uint32_t index, uint32_t countOff, uint32_t dumpSize) { DumpTensor(tensor[countOff], index, dumpSize); }
[[documented_on(2201, 3002, 3510)]] inline void PrintTimeStamp(uint32_t descId) { asc_time_stamp(descId); }

namespace Internal {
template <class T> void printTensor(const LocalTensor<T>& tensor, uint32_t len);
template <class T> int32_t saveTensor(const LocalTensor<T>& tensor, const char* path)
{
    FILE* file = fopen(path, "wb");
    if (!file) return -1;
    const LocalTensor<uint8_t> bytes = tensor.template ReinterpretCast<uint8_t>();
    for (uint32_t at = 0; at < bytes.GetSize(); ++at) fputc(bytes.GetValue(at), file);
    return fclose(file);
}
}

[[documented_on(2201, 3510)]] inline void MetricsProfStart() {}
[[documented_on(2201, 3510)]] inline void MetricsProfStop() {}
template <pipe_t pipe> [[archs(3510)]] void MarkStamp(uint16_t index) { ::ascemu::expect(index < 256, "MarkStamp takes an index below 256", ""); }
template <pipe_t pipe, uint16_t index> [[archs(3510)]] [[documented_if(index < 256, "index is below 256")]] void MarkStamp() {}
}
