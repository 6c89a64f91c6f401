// The platform and shape helpers that the toolkit gives to operators.
#include "operator/host_arithmetic.h"
#include "operator/log.h"

namespace Ops::Base {
template <class Context> platform_ascendc::PlatformAscendC PlatformOf(Context* context)
{
    return platform_ascendc::PlatformAscendC(context->GetPlatformInfo());
}
template <class Context> uint32_t GetAivCoreNum(Context* context) { return PlatformOf(context).GetCoreNumAiv(); }
template <class Context> uint32_t GetAicCoreNum(Context* context) { return PlatformOf(context).GetCoreNumAic(); }
template <class Context> uint32_t GetWorkspaceSize(Context* context) { return PlatformOf(context).GetLibApiWorkSpaceSize(); }
template <class Context> uint32_t GetUbBlockSize(Context*) { return GetUbBlockSize(); }
template <class Context> uint32_t GetVRegSize(Context*) { return GetVRegSize(); }
template <class Context> uint32_t GetCacheLineSize(Context*) { return 256; }
template <class Context> uint32_t GetSectorCacheLineSize(Context*) { return 128; }
template <class Context> uint32_t GetNddmaDcacheSize(Context*) { return 8 << 10; }
template <class Context> uint32_t GetSimtMaxDCacheSize(Context*) { return 128 << 10; }
template <class Context> uint32_t GetSimtMaxThreadNum(Context*) { return 2048; }
template <class Context> uint32_t GetUbSize(Context* context)
{
    uint64_t size = 0;
    PlatformOf(context).GetCoreMemSize(platform_ascendc::CoreMemType::UB, size);
    return size;
}
template <class Context> bool IsRegbaseSocVersion(Context* context) { return PlatformOf(context).GetCurNpuArch() == NpuArch::DAV_3510; }

inline const gert::Shape& EnsureNotScalar(const gert::Shape& shape)
{
    static const gert::Shape one = {1};
    return shape.IsScalar() ? one : shape;
}
template <class Rank, class Axis> bool CheckAxisBounds(Rank rank, Axis axis)
{
    return rank == 0 ? axis == 0 : -(int64_t)rank <= (int64_t)axis && (int64_t)axis < (int64_t)rank;
}
inline bool IsUnknownRank(const gert::Shape& shape) { return shape.GetDimNum() == 1 && shape[0] == ge::UNKNOWN_DIM_NUM; }
inline void SetUnknownRank(gert::Shape& shape) { shape = gert::Shape({ge::UNKNOWN_DIM_NUM}); }
inline void SetUnknownShape(int64_t rank, gert::Shape& shape)
{
    shape.SetScalar();
    while (rank-- > 0) shape.AppendDim(ge::UNKNOWN_DIM);
}
inline bool IsUnknownShape(const gert::Shape& shape)
{
    for (size_t i = 0; i < shape.GetDimNum(); ++i) if (shape[i] == ge::UNKNOWN_DIM) return true;
    return false;
}

// The values of an integer input, which the host can read.
template <class Element, class T> bool GetValueToInteger(const gert::Tensor* tensor, T& value)
{
    if (!tensor->GetAddr() || tensor->GetShapeSize() <= 0) return false;
    value = static_cast<T>(*tensor->GetData<Element>());
    return true;
}
template <class T> bool GetValueToShape(const gert::Tensor* tensor, gert::Shape& values)
{
    if (!tensor->GetAddr()) return false;
    values.SetScalar();
    for (int64_t i = 0; i < tensor->GetShapeSize(); ++i) values.AppendDim(tensor->GetData<T>()[i]);
    return true;
}
template <class Context> bool GetConstIntToShape(Context* context, int64_t input, gert::Shape& values)
{
    const gert::Tensor* tensor = context->GetInputTensor(input);
    if (!tensor || tensor->GetShapeSize() > (int64_t)gert::Shape::kMaxDimNum) return false;
    switch (tensor->GetDataType()) {
        case ge::DT_INT32: return GetValueToShape<int32_t>(tensor, values);
        case ge::DT_UINT32: return GetValueToShape<uint32_t>(tensor, values);
        case ge::DT_INT64: case ge::DT_UINT64: return GetValueToShape<int64_t>(tensor, values);
        default: return false;
    }
}
template <class Context, class T> bool GetConstInt(Context* context, int64_t input, T& value)
{
    gert::Shape values;
    if (!GetConstIntToShape(context, input, values) || values.IsScalar()) return false;
    value = static_cast<T>(values[0]);
    return true;
}

// An unknown rank, [-2], stays unknown. An unknown dimension, -1, gives way to any other than 1.
inline bool BroadcastShape(const gert::Shape* left, const gert::Shape* right, gert::Shape* result)
{
    if (IsUnknownRank(*left) || IsUnknownRank(*right)) return SetUnknownRank(*result), true;
    if (left->GetDimNum() < right->GetDimNum()) return BroadcastShape(right, left, result);
    gert::Shape shape = *left;
    const size_t skipped = left->GetDimNum() - right->GetDimNum();
    for (size_t i = 0; i < right->GetDimNum(); ++i) {
        int64_t& dim = shape[skipped + i];
        const int64_t other = (*right)[i];
        if (dim == 1 || (dim == -1 && other != 1)) dim = other;
        if (dim != other && other != 1 && other != -1) return false;
    }
    *result = shape;
    return true;
}
inline bool BroadcastShape(const std::vector<const gert::Shape*>& shapes, gert::Shape* result)
{
    gert::Shape whole;
    for (const gert::Shape* shape : shapes) if (!BroadcastShape(&whole, shape, &whole)) return false;
    *result = whole;
    return true;
}

inline ge::graphStatus InferShape4Elewise(gert::InferShapeContext* context)
{
    for (size_t i = 0; i < context->GetComputeNodeOutputNum(); ++i) *context->GetOutputShape(i) = *context->GetInputShape(0);
    return ge::GRAPH_SUCCESS;
}
inline ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context, size_t inputs)
{
    gert::Shape* result = context->GetOutputShape(0);
    *result = *context->GetInputShape(0);
    for (size_t i = 1; i < inputs; ++i) {
        OP_CHECK_IF(!BroadcastShape(result, context->GetInputShape(i), result),
                    OP_LOGE(context, "the shape of input %zu cannot be broadcast", i), return ge::GRAPH_FAILED);
    }
    return ge::GRAPH_SUCCESS;
}
inline ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context) { return InferShape4Broadcast(context, 2); }

// With no axes, every one is reduced.
template <class T> ge::graphStatus ReduceDims(const gert::Shape* shape, const T* axes, int32_t count, bool keep, gert::Shape* result)
{
    const int64_t rank = shape->GetDimNum();
    uint32_t reduced = count ? 0 : ~0u;
    for (int32_t i = 0; i < count; ++i) {
        if (axes[i] < -rank || axes[i] >= rank) return ge::GRAPH_FAILED;
        reduced |= 1u << (axes[i] + rank) % rank;
    }
    gert::Shape rest;
    for (int64_t i = 0; i < rank; ++i) if (keep || !(reduced >> i & 1)) rest.AppendDim(reduced >> i & 1 ? 1 : (*shape)[i]);
    *result = rest;
    return ge::GRAPH_SUCCESS;
}
template <class T> ge::graphStatus ReduceDimsWithKeepDims(const gert::Shape* shape, const T* axes, int32_t count, gert::Shape* result)
{
    return ReduceDims(shape, axes, count, true, result);
}
template <class T> ge::graphStatus ReduceDimsWithoutKeepDims(const gert::Shape* shape, const T* axes, int32_t count, gert::Shape* result)
{
    return ReduceDims(shape, axes, count, false, result);
}
template <class T> ge::graphStatus ReduceDims(const gert::Shape* shape, const gert::Tensor* axes, int32_t count, bool keep, gert::Shape* result)
{
    return ReduceDims(shape, axes->GetData<T>(), count, keep, result);
}
// The axes are input 1, and whether they are kept is attribute 0.
inline ge::graphStatus InferShape4Reduce(gert::InferShapeContext* context)
{
    const gert::Tensor* axes = context->GetInputTensor(1);
    const bool* keep = context->GetAttrs()->GetBool(0);
    OP_CHECK_NULL_WITH_CONTEXT(context, axes);
    OP_CHECK_NULL_WITH_CONTEXT(context, keep);
    const gert::Shape* shape = context->GetInputShape(0);
    if (axes->GetDataType() == ge::DT_INT32) {
        return ReduceDims(shape, axes->GetData<int32_t>(), axes->GetShapeSize(), *keep, context->GetOutputShape(0));
    }
    return ReduceDims(shape, axes->GetData<int64_t>(), axes->GetShapeSize(), *keep, context->GetOutputShape(0));
}
}

namespace Ops::Math::OpTiling {
using Ops::Base::EnsureNotScalar;
using Ops::Base::IsRegbaseSocVersion;
}
