// Where a kernel finds the messages of a group of devices. The class Hccl, which sends them, is not modelled.
#include "rules.h"

namespace AscendC {
template <uint32_t index> GM_ADDR& __HcclContext()
{
    static GM_ADDR context = nullptr;
    return context;
}
#define __HCCL_GROUP [[documented_on(2201, 2002), documented_if(index <= 1, "the index is 0 or 1")]]
template <uint32_t index> __HCCL_GROUP void SetHcclContext(GM_ADDR context) { __HcclContext<index>() = index <= 1 ? context : nullptr; }
template <uint32_t index> __HCCL_GROUP GM_ADDR GetHcclContext()
{
    if (index <= 1 && !__HcclContext<index>()) ::ascemu::not_modelled("the context that HCCL gives a kernel is not modelled");
    return __HcclContext<index>();
}
#undef __HCCL_GROUP
}
