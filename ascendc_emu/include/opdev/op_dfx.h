// The marks for profiling and dumps, which here only have their operands compiled.
#include "opdev/op_log.h"
#include "opdev/shape_utils.h"

namespace ascemu {
template <class... Values> int marked(const Values&...) { return 0; }
}

#define OP_TYPE_REGISTER(name) constexpr const char* name##OpTypeName = #name;
#define DFX_IN(...) ::ascemu::marked(__VA_ARGS__)
#define DFX_OUT(...) ::ascemu::marked(__VA_ARGS__)
#define L2_DFX_PHASE_1_WITHOUT_CACHE(name, inputs, outputs) __ASCEMU_UNUSED(inputs, outputs)
#define L2_DFX_PHASE_1(name, inputs, outputs) \
    if (executor == nullptr || workspaceSize == nullptr) return ACLNN_ERR_PARAM_NULLPTR; \
    __ASCEMU_UNUSED(inputs, outputs)
#define L2_DFX_PHASE_2(name) __ASCEMU_UNUSED(executor);
#define L0_DFX(name, ...) __ASCEMU_UNUSED(executor, ::ascemu::marked(__VA_ARGS__));
