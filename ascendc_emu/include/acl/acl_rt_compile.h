// Kernels that a program compiles from text while it runs ("RTC"), and the calls that load and launch them.
#include "acl/acl.h"

typedef void* aclrtcProg;
typedef void* aclrtBinHandle;
typedef void* aclrtFuncHandle;

constexpr int ACL_ERROR_RTC_INVALID_PROG = 176000;
constexpr int ACL_ERROR_RTC_INVALID_INPUT = 176001;
constexpr int ACL_ERROR_RTC_INVALID_OPTION = 176002;
constexpr int ACL_ERROR_RTC_COMPILATION = 176003;
constexpr int ACL_ERROR_RTC_LINKING = 176004;
constexpr int ACL_ERROR_RTC_NO_NAME_EXPR_AFTER_COMPILATION = 176005;
constexpr int ACL_ERROR_RTC_NO_LOWERED_NAMES_BEFORE_COMPILATION = 176006;
constexpr int ACL_ERROR_RTC_NAME_EXPR_NOT_VALID = 176007;
constexpr int ACL_ERROR_RTC_PROG_CREATION_FAILURE = 276000;
constexpr int ACL_ERROR_RTC_OUT_OF_MEMORY = 276001;
constexpr int ACL_ERROR_RTC_FAILURE = 576000;

aclError aclrtcCreateProg(aclrtcProg* result, const char* src, const char* name, int numHeaders, const char** headers, const char** includeNames);
aclError aclrtcAddNameExpr(aclrtcProg prog, const char* nameExpression);
aclError aclrtcCompileProg(aclrtcProg prog, int numOptions, const char** options);
aclError aclrtcGetCompileLogSize(aclrtcProg prog, size_t* size);
aclError aclrtcGetCompileLog(aclrtcProg prog, char* log);
aclError aclrtcGetBinDataSize(aclrtcProg prog, size_t* size);
aclError aclrtcGetBinData(aclrtcProg prog, char* binData);
aclError aclrtcGetLoweredName(aclrtcProg prog, const char* nameExpression, const char** loweredName);
aclError aclrtcDestroyProg(aclrtcProg* prog);

// The options say how and where the device keeps the code, which changes no result.
#define ACL_RT_BINARY_MAGIC_ELF_AICORE 0x43554245U
#define ACL_RT_BINARY_MAGIC_ELF_VECTOR_CORE 0x41415246U
#define ACL_RT_BINARY_MAGIC_ELF_CUBE_CORE 0x41494343U
enum aclrtBinaryLoadOptionType {
    ACL_RT_BINARY_LOAD_OPT_LAZY_LOAD = 1, ACL_RT_BINARY_LOAD_OPT_MAGIC, ACL_RT_BINARY_LOAD_OPT_CPU_KERNEL_MODE,
    ACL_RT_BINARY_LOAD_OPT_LAZY_MAGIC = ACL_RT_BINARY_LOAD_OPT_MAGIC
};
union aclrtBinaryLoadOptionValue { uint32_t isLazyLoad, magic; int32_t cpuKernelMode; uint32_t rsv[4]; };
struct aclrtBinaryLoadOption { aclrtBinaryLoadOptionType type; aclrtBinaryLoadOptionValue value; };
struct aclrtBinaryLoadOptions { aclrtBinaryLoadOption* options; size_t numOpt; };

aclError aclrtBinaryLoadFromData(const void* data, size_t length, const aclrtBinaryLoadOptions* options, aclrtBinHandle* result);
aclError aclrtBinaryGetFunction(aclrtBinHandle binary, const char* name, aclrtFuncHandle* result);
aclError aclrtBinaryUnLoad(aclrtBinHandle binary);
aclError aclrtLaunchKernelWithArgsArray(void* function, uint32_t numBlocks, aclrtStream stream, void* cfg, void** args);
