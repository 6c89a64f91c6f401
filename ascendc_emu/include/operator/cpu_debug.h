// The vendor's CPU debugger ("CPU孪生调试"): the host shares GM with kernels, and launches them with a macro.
#include "kernel_operator.h"

#define ICPU_RUN_KF(kernel, blocks, ...) kernel<<<blocks, nullptr, nullptr>>>(__VA_ARGS__)
#define ICPU_SET_TILING_KEY(key) ::ascemu::set_tiling_key(key)

enum class KernelMode { MIX_MODE, AIC_MODE, AIV_MODE, MIX_AIC_1_1 };

namespace AscendC {
void* GmAlloc(size_t size);
void GmFree(void* memory);
// A kernel runs on the cores that it would have on the device.
inline void SetKernelMode(KernelMode) {}
}
