// What aclnn layers use of the lower runtime, which lies under ACL: the entries of the chip's configuration file.
#include "acl/acl.h"

typedef int32_t rtError_t;
constexpr rtError_t RT_ERROR_NONE = 0;

rtError_t rtGetSocSpec(const char* label, const char* key, char* val, uint32_t maxLen);
