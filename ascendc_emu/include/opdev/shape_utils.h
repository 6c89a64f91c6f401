// Shapes, broadcasting, and what can be told of a view.
#include "opdev/common_types.h"

namespace op {
const char* __listed(const int64_t* numbers, size_t count);
inline ge::AscendString ToString(const Shape& shape) { return __listed(&shape[0], shape.GetDimNum()); }
inline ge::AscendString ToString(const Strides& strides) { return __listed(strides.data(), strides.size()); }
void ToShape(const int64_t* dims, uint64_t count, Shape& shape);
inline void ToShape(const ShapeVector& dims, Shape& shape) { ToShape(dims.data(), dims.size(), shape); }
inline ShapeVector ToShapeVector(const Shape& shape)
{
    ShapeVector dims(shape.GetDimNum());
    for (size_t i = 0; i < dims.size(); ++i) dims[i] = shape[i];
    return dims;
}
inline void ToContiguousStrides(const Shape& shape, Strides& strides)
{
    strides.resize(shape.GetDimNum());
    int64_t step = 1;
    for (size_t i = strides.size(); i-- > 0; step *= shape[i]) strides[i] = step;
}
bool CheckBroadcastShape(const Shape& self, const Shape& other);
bool BroadcastInferShape(const Shape& self, const Shape& other, Shape& result);

bool IsContiguous(const aclTensor* tensor);
// Whether the view is a permutation of a contiguous one.
bool CanPickViewAsContiguous(const aclTensor* tensor);
inline bool CanPickViewAsContiguous(std::initializer_list<const aclTensor*> tensors)
{
    for (const aclTensor* each : tensors) {
        const aclTensor* first = *tensors.begin();
        if (each->GetViewShape() != first->GetViewShape() || each->GetViewStrides() != first->GetViewStrides()) return false;
    }
    return tensors.size() == 0 || CanPickViewAsContiguous(*tensors.begin());
}
// Whether the view lies inside the storage's shape.
bool Validate(const aclTensor* tensor);
}
