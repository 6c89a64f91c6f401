// A tensor's description and a data buffer, in which the vendor's sample callers keep their sizes and pointers.
#include <vector>

#include "acl/types.h"

struct aclTensorDesc {
    aclDataType type;
    aclFormat format;
    std::vector<int64_t> dims;
};

inline aclTensorDesc* aclCreateTensorDesc(aclDataType dataType, int numDims, const int64_t* dims, aclFormat format)
{
    if (numDims < 0 || (numDims > 0 && !dims)) return nullptr;
    auto desc = new aclTensorDesc{dataType, format, {}};
    for (int at = 0; at < numDims; ++at) desc->dims.push_back(dims[at]);
    return desc;
}
inline void aclDestroyTensorDesc(const aclTensorDesc* desc) { delete desc; }
inline aclDataType aclGetTensorDescType(const aclTensorDesc* desc) { return desc ? desc->type : ACL_DT_UNDEFINED; }
inline aclFormat aclGetTensorDescFormat(const aclTensorDesc* desc) { return desc ? desc->format : ACL_FORMAT_UNDEFINED; }
inline size_t aclGetTensorDescNumDims(const aclTensorDesc* desc) { return desc ? desc->dims.size() : 0; }
inline aclError aclGetTensorDescDimV2(const aclTensorDesc* desc, size_t index, int64_t* dimSize)
{
    if (!dimSize || index >= aclGetTensorDescNumDims(desc)) return ACL_ERROR_INVALID_PARAM;
    *dimSize = desc->dims[index];
    return ACL_SUCCESS;
}
inline int64_t aclGetTensorDescDim(const aclTensorDesc* desc, size_t index)
{
    return index < aclGetTensorDescNumDims(desc) ? desc->dims[index] : -1;
}
// It is 0 if a dimension is unknown.
inline size_t aclGetTensorDescElementCount(const aclTensorDesc* desc)
{
    if (!desc) return 0;
    size_t count = 1;
    for (int64_t each : desc->dims) count *= each < 0 ? 0 : each;
    return count;
}
inline size_t aclGetTensorDescSize(const aclTensorDesc* desc)
{
    return desc ? aclGetTensorDescElementCount(desc) * aclDataTypeSize(desc->type) : 0;
}

// It does not own its memory.
struct aclDataBuffer {
    void* data;
    size_t size;
};

inline aclDataBuffer* aclCreateDataBuffer(void* data, size_t size) { return new aclDataBuffer{data, size}; }
inline aclError aclDestroyDataBuffer(const aclDataBuffer* dataBuffer)
{
    if (!dataBuffer) return ACL_ERROR_INVALID_PARAM;
    delete dataBuffer;
    return ACL_SUCCESS;
}
inline aclError aclUpdateDataBuffer(aclDataBuffer* dataBuffer, void* data, size_t size)
{
    if (!dataBuffer) return ACL_ERROR_INVALID_PARAM;
    *dataBuffer = {data, size};
    return ACL_SUCCESS;
}
inline void* aclGetDataBufferAddr(const aclDataBuffer* dataBuffer) { return dataBuffer ? dataBuffer->data : nullptr; }
inline size_t aclGetDataBufferSizeV2(const aclDataBuffer* dataBuffer) { return dataBuffer ? dataBuffer->size : 0; }
inline uint32_t aclGetDataBufferSize(const aclDataBuffer* dataBuffer) { return aclGetDataBufferSizeV2(dataBuffer); }
