// The host runtime.
#include <cmath>
#include <cstdio>
#include <cstring>
#include <vector>

#include "acl/descriptions.h"
#include "acl/device.h"
#include "acl/memory.h"
#include "acl/streams.h"

// Every package has the version of ASC_DEVKIT_VERSION_NUM (basic/tiling.h), so that a tiling and its kernel agree.
inline aclError aclsysGetVersionNum(char* pkgName, int32_t* versionNum)
{
    if (!pkgName || !versionNum) return ACL_ERROR_INVALID_PARAM;
    *versionNum = 90000000;
    return ACL_SUCCESS;
}
