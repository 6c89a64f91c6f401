// Functions that make data from nothing: progressions, random numbers, and constants in GM.
#include "adv/declare.h"

namespace AscendC {
#define __PROGRESSION(name)                                                                     \
    template <class T> __ADV_PAGE_USUAL [[supports(T, int16_t, half, int32_t, float __ADV_NEWER(int64_t))]] \
    void name(__ADV_T dst, T first, T step, int32_t count);
__PROGRESSION(Arange)
__PROGRESSION(ArithProgression)
#undef __PROGRESSION

#define __FILL(name)                                                                                              \
    template <class T> __ADV_USUAL [[supports(T, int16_t, uint16_t, half, bfloat16_t, int32_t, uint32_t, float    \
                                  __ADV_NEWER(int8_t, uint8_t, int64_t, uint64_t))]] \
    void name(GlobalTensor<T>& dst, uint64_t count, T value);
__FILL(Fill)
__FILL(InitGlobalMemory)
#undef __FILL

#if __ADV_REGISTERS
constexpr uint16_t PHILOX_KEY_SIZE = 2;
constexpr uint16_t PHILOX_COUNTER_SIZE = 4;
using PhiloxKey = uint32_t[PHILOX_KEY_SIZE];
using PhiloxCounter = uint32_t[PHILOX_COUNTER_SIZE];
struct PhiloxRandomParams { uint32_t stride; uint32_t row; uint32_t column; };
#define __PHILOX(last)                                                                \
    template <uint16_t Rounds = 7, class T> [[supports(T, uint32_t, int32_t, float)]] \
    [[requires(Rounds == 7 || Rounds == 10, "takes 7 or 10 rounds")]]                 \
    void PhiloxRandom(__ADV_T dst, const PhiloxKey& key, const PhiloxCounter& counter, last);
__PHILOX(uint16_t count)
__PHILOX(const PhiloxRandomParams& params)
#undef __PHILOX
#endif
}
