// What a layer can ask about the chip.
#include "operator/aclnn.h"
#include "operator/platform_manager.h"
#include "operator/types.h"

namespace op {
// library/opdev/platform.py has the same order.
enum class SocVersion {
    ASCEND910, ASCEND910B, ASCEND910_93, ASCEND910_95, ASCEND950 = ASCEND910_95, ASCEND910E, ASCEND310, ASCEND310P, ASCEND310B,
    ASCEND310C, ASCEND610LITE, KIRINX90, KIRIN9030, ASCEND350, RESERVED_VERSION = 99999
};

class PlatformInfo {
public:
    static SocVersion GetSocVersion();
    const std::string& GetSocLongVersion() const
    {
        static const std::string name = fe::PlatFormInfos::Resource(nullptr, "version", "SoC_version");
        return name;
    }
    NpuArch GetCurNpuArch() const { return (NpuArch)fe::PlatFormInfos::Architecture(nullptr); }
    uint32_t GetCubeCoreNum() const { return fe::PlatFormInfos::CubeCores(nullptr); }
    uint32_t GetVectorCoreNum() const { return fe::PlatFormInfos::VectorCores(nullptr); }
    int64_t GetBlockSize() const { return 32; }
    int32_t GetDeviceId() const { return 0; }
    bool Valid() const { return true; }
    fe::PlatFormInfos* GetPlatformInfos() const
    {
        static fe::PlatFormInfos target;
        return &target;
    }
};

inline const PlatformInfo& GetCurrentPlatformInfo()
{
    static const PlatformInfo current{};
    return current;
}
const char* __name_of(SocVersion version);
inline ge::AscendString ToString(SocVersion version) { return __name_of(version); }
}
