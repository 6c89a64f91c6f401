// The host runtime.
#include <cmath>
#include <cstdio>
#include <cstring>
#include <vector>

typedef int aclError;
typedef void* aclrtStream;
constexpr aclError ACL_SUCCESS = 0;
enum aclrtMemMallocPolicy { ACL_MEM_MALLOC_HUGE_FIRST, ACL_MEM_MALLOC_HUGE_ONLY, ACL_MEM_MALLOC_NORMAL_ONLY };
enum aclrtMemcpyKind {
    ACL_MEMCPY_HOST_TO_HOST, ACL_MEMCPY_HOST_TO_DEVICE, ACL_MEMCPY_DEVICE_TO_HOST, ACL_MEMCPY_DEVICE_TO_DEVICE
};

// There is one device, and work runs as it is submitted.
inline aclError aclInit(const char*) { return ACL_SUCCESS; }
inline aclError aclFinalize() { return ACL_SUCCESS; }
inline aclError aclrtSetDevice(int32_t) { return ACL_SUCCESS; }
inline aclError aclrtResetDevice(int32_t) { return ACL_SUCCESS; }
inline aclError aclrtCreateStream(aclrtStream* stream) { *stream = new char; return ACL_SUCCESS; }
inline aclError aclrtDestroyStream(aclrtStream stream) { delete (char*)stream; return ACL_SUCCESS; }
inline aclError aclrtSynchronizeStream(aclrtStream) { return ACL_SUCCESS; }

aclError aclrtMalloc(void** devPtr, size_t size, aclrtMemMallocPolicy policy);
aclError aclrtFree(void* devPtr);
inline aclError aclrtMallocHost(void** hostPtr, size_t size) { *hostPtr = new char[size]; return ACL_SUCCESS; }
inline aclError aclrtFreeHost(void* hostPtr) { delete[] (char*)hostPtr; return ACL_SUCCESS; }
aclError aclrtMemcpy(void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind kind);

typedef void* aclrtContext;
typedef uint16_t aclFloat16;
constexpr aclError ACL_ERROR_NONE = 0;
enum aclrtLastErrLevel { ACL_RT_THREAD_LEVEL };
enum aclrtDevAttr { ACL_DEV_ATTR_AICORE_CORE_NUM = 101, ACL_DEV_ATTR_CUBE_CORE_NUM, ACL_DEV_ATTR_VECTOR_CORE_NUM = 201 };
inline aclError aclrtCreateContext(aclrtContext* context, int32_t) { return aclrtCreateStream(context); }
inline aclError aclrtDestroyContext(aclrtContext context) { return aclrtDestroyStream(context); }
inline aclError aclrtSynchronizeDevice() { return ACL_SUCCESS; }
inline aclError aclrtGetLastError(aclrtLastErrLevel) { return ACL_SUCCESS; }
inline const char* aclGetRecentErrMsg() { return nullptr; }
inline aclError aclrtMemset(void* devPtr, size_t maxCount, int32_t value, size_t count) { memset(devPtr, value, count); return 0; }
inline float aclFloat16ToFloat(aclFloat16 value) { return *(half*)&value; }
