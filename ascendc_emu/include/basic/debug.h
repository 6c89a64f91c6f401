// Printing, dumping and marking from a kernel ("调试接口", "调测接口").
#include <cstdio>
#include "basic/system.h"
#include "basic/tensor.h"

template <class... Args> void PRINTF(const char* format, Args... args) { printf(format, args...); }
void asc_time_stamp(uint32_t desc_id);
// The empty pack makes it lose to the host's.
template <class... None> uint64_t clock(None...) { return AscendC::GetSystemCycle(); }

template <class T> void asc_dump_gm(__gm__ T* input, uint32_t desc, uint32_t dump_size);
template <class T> void asc_dump_ubuf(__ubuf__ T* input, uint32_t desc, uint32_t dump_size);
template <class T> void asc_dump_l1buf(__cbuf__ T* input, uint32_t desc, uint32_t dump_size);
template <class T> void asc_dump_cbuf(__cc__ T* input, uint32_t desc, uint32_t dump_size);
template <class T> void asc_dump(T* input, uint32_t desc, uint32_t dump_size);

// What a call becomes when its output is switched off.
template <class... Explicit, class... Args> void __ascemu_silenced(const Args&...) {}
namespace std { using ::__ascemu_silenced; }

// Marks for the vendor's profilers, which change no result.
inline void asc_prof_start() {}
inline void asc_prof_stop() {}
template <pipe_t pipe = PIPE_S> void asc_mark_stamp(uint16_t idx) {}
template <pipe_t pipe, uint16_t idx> void asc_mark_stamp() {}
#define TRACE_START(...)
#define TRACE_STOP(...)

namespace AscendC {
using ::printf;
using ::PRINTF;
using ::__ascemu_silenced;

template <class T> void DumpTensor(const LocalTensor<T>& tensor, uint32_t desc, uint32_t dumpSize);
template <class T> void DumpTensor(const GlobalTensor<T>& tensor, uint32_t desc, uint32_t dumpSize);
template <class T> void DumpTensor(const LocalTensor<T>& tensor, uint32_t desc, uint32_t dumpSize, const ShapeInfo& shapeInfo);
template <class T> void DumpTensor(const GlobalTensor<T>& tensor, uint32_t desc, uint32_t dumpSize, const ShapeInfo& shapeInfo);
template <class T> void DumpAccChkPoint(const LocalTensor<T>& tensor, uint32_t index, uint32_t countOff, uint32_t dumpSize) { DumpTensor(tensor[countOff], index, dumpSize); }
template <class T> void DumpAccChkPoint(const GlobalTensor<T>& tensor, uint32_t index, uint32_t countOff, uint32_t dumpSize) { DumpTensor(tensor[countOff], index, dumpSize); }
inline void PrintTimeStamp(uint32_t descId) { asc_time_stamp(descId); }

inline void MetricsProfStart() {}
inline void MetricsProfStop() {}
template <pipe_t pipe> void MarkStamp(uint16_t index) {}
template <pipe_t pipe, uint16_t index> void MarkStamp() {}
}
