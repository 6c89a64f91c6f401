// What the vendor's build gives a kernel ("Kernel-Tiling"). The launcher supplies the struct `__ascemu_tiling`.
#include "basic/direct_only.h"

struct OpSystemRunCfg { uint64_t l2Cacheoffset; };

#define GET_TILING_DATA_WITH_STRUCT(type, name, address) type name = *(__gm__ type*)(address);
#define GET_TILING_DATA(name, address) GET_TILING_DATA_WITH_STRUCT(__ascemu_tiling, name, address)
#define GET_TILING_DATA_MEMBER(type, member, name, address) auto name = ((__gm__ type*)(address))->member;
#define __tiling_data_ptr__ __gm__ const
#define GET_TILING_DATA_PTR_WITH_STRUCT(type, name, address) __gm__ const type* name = (__gm__ const type*)(address);
#define COPY_TILING_WITH_STRUCT(type, source, name) \
    const type __copy_##name = *(__gm__ const type*)(source); const type* name = &__copy_##name;
#define COPY_TILING_WITH_ARRAY(type, count, source, name) \
    struct __array_##name { type values[count]; }; \
    const __array_##name __copy_##name = *(__gm__ const __array_##name*)(source); \
    const type (*name)[count] = &__copy_##name.values;

// Where the key is known, the launcher reads the registrations from the source, and chooses the struct itself.
#define REGISTER_TILING_DEFAULT(type) using __ascemu_tiling = type
#define REGISTER_TILING_FOR_TILINGKEY(condition, type)
#define REGISTER_NONE_TILING

#define TILING_KEY_IS(key) (TILING_KEY_VAR == (key))
#define TILING_KEY_LIST(...) (::ascemu::is_among(TILING_KEY_VAR, __VA_ARGS__))

enum KernelMetaType : uint8_t {
    KERNEL_TYPE_AIV_ONLY, KERNEL_TYPE_AIC_ONLY, KERNEL_TYPE_MIX_AIV_1_0, KERNEL_TYPE_MIX_AIC_1_0, KERNEL_TYPE_MIX_AIC_1_1,
    KERNEL_TYPE_MIX_AIC_1_2, KERNEL_TYPE_AICORE, KERNEL_TYPE_VECTORCORE, KERNEL_TYPE_MIX_AICORE,
    KERNEL_TYPE_MIX_VECTOR_CORE, KERNEL_TYPE_MAX
};

// The type of one key is the launcher's matter too: it marks the kernel with it. The vendor's macros need no semicolon.
#define KERNEL_TASK_TYPE(key, type)
#define KERNEL_TASK_TYPE_DEFAULT(type) ::ascemu::runs_on<::ascemu::cube_cores(type), ::ascemu::vector_cores(type)>();

// 9.0.0, and no ASC_DEVKIT_MAJOR: for a later toolkit, the matrix products of ops-nn need the Blaze library.
#define ASC_DEVKIT_VERSION_NUM 90000000

// These ask the vendor's build for buffers or marks that are not needed here.
#define ENABLE_PRINTF()
#define ENABLE_PRINTF_DUMP_SIZE()
#define ENABLE_ASSERT()
#define ENABLE_ASSERT_DUMP_SIZE()
#define ENABLE_DETERMINISTIC()

namespace ascemu {
template <class... Keys> constexpr bool is_among(uint64_t key, Keys... keys) { return ((key == (uint64_t)keys) || ...); }

constexpr int cube_cores(KernelMetaType type)
{
    return type == KERNEL_TYPE_AIC_ONLY || (type >= KERNEL_TYPE_MIX_AIC_1_0 && type <= KERNEL_TYPE_MIX_AIC_1_2);
}
constexpr int vector_cores(KernelMetaType type)
{
    return type == KERNEL_TYPE_MIX_AIC_1_2 ? 2 : type != KERNEL_TYPE_AIC_ONLY && type != KERNEL_TYPE_MIX_AIC_1_0;
}
template <int CUBES, int VECTORS> [[cores]] inline void runs_on() {}

void set_tiling_key(uint64_t key);
uint64_t tiling_key();
struct TilingKey { operator uint64_t() const { return tiling_key(); } };
}

inline __aicore__ void copy_data_align64(uint8_t* destination, const uint8_t* source, uint64_t size)
{
    for (uint64_t i = 0; i < size; ++i) destination[i] = source[i];
}
inline __aicore__ void copy_data_align64(uint8_t* destination, __gm__ const uint8_t* source, uint64_t size)
{
    for (uint64_t i = 0; i < size; ++i) destination[i] = source[i];
}
inline __aicore__ void copy_data_align64(uint8_t* destination, __ubuf__ const uint8_t* source, uint64_t size)
{
    for (uint64_t i = 0; i < size; ++i) destination[i] = source[i];
}

// Where the key is known before the kernel is compiled, a macro of this name gives it as a constant.
constexpr ascemu::TilingKey TILING_KEY_VAR = {};
