#pragma once
#include "opdev/op_executor.h"

namespace l0op {
const aclTensor* Clamp(const aclTensor* x, float low, float high, aclOpExecutor* executor);
}
