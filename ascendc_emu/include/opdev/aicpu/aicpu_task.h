// Kernels for the AI CPU are not modelled. A layer compiles, and stops only if it chooses one.
#include "opdev/make_op_executor.h"

namespace ge {
enum UnknowShapeOpType { DEPEND_IN_SHAPE = 1, DEPEND_CONST_VALUE, DEPEND_SHAPE_RANGE, DEPEND_COMPUTE };
}

namespace op::internal {
struct AicpuTaskSpace {
    template <class Name> AicpuTaskSpace(const Name&, ge::UnknowShapeOpType = ge::DEPEND_IN_SHAPE, bool = false) {}
    void SetRef(size_t, bool = true) {}
};
}

#define OP_ATTR_NAMES ::op::FVector<::std::string>
#define ADD_TO_LAUNCHER_LIST_AICPU(name, ...) ::ascemu::refuse_kernel(#name, "the AI CPU")
