// What the host's size and tiling functions share. The library binds arguments by their parameters' names.
#include "adv/config.h"
#include "adv/tiling_data.h"
#include "operator/platform.h"
#include "operator/shape.h"

namespace AscendC {
using TensorShape = ge::Shape;
using TensorDataType = ge::DataType;

// A ge::Shape, in a form that the library can read.
struct ShapeArgument {
    ShapeArgument(const ge::Shape& shape) : rank(shape.GetDimNum()) {
        for (size_t axis = 0; axis < rank && axis < 16; ++axis) lengths[axis] = shape.GetDim(axis);
    }
    uint32_t rank;
    uint32_t lengths[16] = {};
};
}

#define __ADV_SHAPE const ShapeArgument&
#define __ADV_PLATFORM const platform_ascendc::PlatformAscendC& platform
#define __ADV_RANGE uint32_t& most, uint32_t& least
#define __ADV_FACTORS uint32_t& nodes, uint32_t& extra
#define __ADV_USUAL __ADV_SHAPE shape, uint32_t size, bool reuse
