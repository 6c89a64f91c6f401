// What the test programs share: tensors on the device, and printing what they hold.
#pragma once
#include <cstdio>
#include <vector>

#include "aclnn/acl_meta.h"

using Sizes = std::vector<int64_t>;

template <class T> struct OnDevice {
    OnDevice(std::vector<T> values, aclDataType type, Sizes shape, Sizes strides = {}, int64_t offset = 0) : count(values.size())
    {
        aclrtMalloc(&data, count * sizeof(T), ACL_MEM_MALLOC_HUGE_FIRST);
        aclrtMemcpy(data, count * sizeof(T), values.data(), count * sizeof(T), ACL_MEMCPY_HOST_TO_DEVICE);
        tensor = aclCreateTensor(shape.data(), shape.size(), type, strides.empty() ? nullptr : strides.data(), offset, ACL_FORMAT_ND,
                                 &count, 1, data);
    }
    void Print() const
    {
        std::vector<T> values(count);
        aclrtMemcpy(values.data(), count * sizeof(T), data, count * sizeof(T), ACL_MEMCPY_DEVICE_TO_HOST);
        for (T each : values) printf("%.9g ", (double)each);
        printf("\n");
    }
    int64_t count;
    void* data = nullptr;
    aclTensor* tensor;
};

inline void* Workspace(uint64_t size)
{
    void* workspace = nullptr;
    if (size) aclrtMalloc(&workspace, size, ACL_MEM_MALLOC_HUGE_FIRST);
    return workspace;
}
