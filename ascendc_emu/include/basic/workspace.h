// The workspace starts with a part for the system, and the user's part follows.
#include "basic/constants.h"

__gm__ uint8_t* GetSysWorkSpacePtr();
void SetSysWorkSpacePtr(__gm__ uint8_t* workspace);

namespace AscendC {
using ::GetSysWorkSpacePtr;
inline void SetSysWorkspaceForce(GM_ADDR workspace) { SetSysWorkSpacePtr(workspace); }
[[documented_on(1001, 2002, 2201, 3510)]] inline void SetSysWorkspace(GM_ADDR workspace) { if (!GetSysWorkSpacePtr()) SetSysWorkSpacePtr(workspace); }
inline GM_ADDR GetUserWorkspace(GM_ADDR workspace)
{
    GM_ADDR system = GetSysWorkSpacePtr();
    return (system ? system : workspace) + RESERVED_WORKSPACE;
}
}
