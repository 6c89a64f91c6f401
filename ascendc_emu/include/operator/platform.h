// What tiling code can ask about the chip ("平台信息获取").
#include <cstdlib>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "rules.h"

enum class NpuArch : uint32_t {
    DAV_1001 = 1001, DAV_2002 = 2002, DAV_2102 = 2102, DAV_2201 = 2201, DAV_3002 = 3002, DAV_3003 = 3003, DAV_3004 = 3004,
    DAV_3102 = 3102, DAV_3113 = 3113, DAV_3510 = 3510, DAV_5102 = 5102, DAV_RESV = 0xFFFF
};

namespace fe {
enum class LocalMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, RESERVED };

class PlatFormInfos {
public:
    // With no name, or one that is not known, it describes the target of the run. After Init() it knows only what it is told.
    explicit PlatFormInfos(const char* soc = nullptr) : soc_(soc) {}
    uint32_t GetCoreNum() const { return ChosenCores(soc_); }
    uint32_t GetCoreNumByType(const std::string& type) const { return CoresOfType(soc_, type.c_str()); }
    void GetLocalMemSize(const LocalMemType& memory, uint64_t& size) const { size = MemorySize(soc_, (int)memory, true); }
    bool Init()
    {
        soc_ = Blank(soc_);
        return true;
    }
    void SetPlatformRes(const std::string& section, const std::map<std::string, std::string>& entries)
    {
        ClearSection(soc_, section.c_str());
        for (const auto& entry : entries) SetResource(soc_, section.c_str(), entry.first.c_str(), entry.second.c_str());
    }
    void SetPlatformResWithLock(const std::string& section, const std::map<std::string, std::string>& entries)
    {
        SetPlatformRes(section, entries);
    }
    void SetCoreNum(uint32_t count) { ChooseCores(soc_, count); }
    void SetCoreNumByCoreType(const std::string& type)
    {
        SetCoreNum(GetCoreNumByType(type == "MIX_AIV" || type == "MIX_VECTOR_CORE" ? "AIV" : type));
    }
    // An entry of the chip's configuration file.
    bool GetPlatformRes(const std::string& section, const std::string& key, std::string& value) const
    {
        const char* found = Resource(soc_, section.c_str(), key.c_str());
        if (found) value = found;
        return found != nullptr;
    }
    bool GetPlatformResWithLock(const std::string& section, const std::string& key, std::string& value) const
    {
        return GetPlatformRes(section, key, value);
    }

    static const char* Resource(const char* soc, const char* section, const char* key);
    static uint32_t CubeCores(const char* soc);
    static uint32_t VectorCores(const char* soc);
    static uint32_t Architecture(const char* soc);
    static uint32_t SystemWorkspace(const char* soc);
    static uint64_t MemorySize(const char* soc, int memory, bool whole);
    static const char* Copy(const char* soc);
    // These are for a chip that a program describes. Its description stands in the place of a name.
    static const char* Blank(const char* soc);
    static bool IsDescribed(const char* soc);
    static void ClearSection(const char* soc, const char* section);
    static void SetResource(const char* soc, const char* section, const char* key, const char* value);
    static void ChooseCores(const char* soc, uint32_t count);
    static uint32_t ChosenCores(const char* soc);
    static uint32_t CoresOfType(const char* soc, const char* type);
    static uint32_t DescribedVersion(const char* soc);
    static uint32_t DescribedNumber(const char* soc, const char* section, const char* key);
    const char* soc_;
};

struct OptionalInfos {
    bool Init() { return true; }
    std::string GetSocVersion() const { return soc_ ? soc_ : PlatFormInfos::Resource(nullptr, "version", "SoC_version"); }
    void SetSocVersion(const std::string& soc) { soc_ = PlatFormInfos::Copy(soc.c_str()); }
    const char* soc_ = nullptr;
};
}

namespace platform_ascendc {
enum class CoreMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, FB, BT, RESERVED };
enum class ReservedSize { RESERVED_SIZE_8K, RESERVED_SIZE_16K, RESERVED_SIZE_32K };
enum class SocVersion {
    ASCEND910, ASCEND910B, ASCEND310P, ASCEND310B, ASCEND950, ASCEND910_55, ASCEND910_95 = ASCEND950,
    AS31XM1, ASCEND031, ASCEND035, ASCEND310, ASCEND610, ASCEND610Lite, ASCEND910_93, BS9SX1A, BS9SX2A, HI3796CV300CS,
    HI3796CV300ES, MC61AM21A, MC62, SD3403, KIRINX90, KIRIN9030, MC32DM11A, ASCEND350, RESERVED_VERSION = 99999
};

class PlatformAscendC {
    using Info = fe::PlatFormInfos;
public:
    explicit PlatformAscendC(fe::PlatFormInfos* info) : soc_(info ? info->soc_ : nullptr) {}
    uint32_t GetCoreNum() const { return Info::ChosenCores(soc_); }
    uint32_t GetCoreNumAic() const { return Info::CubeCores(soc_); }
    uint32_t GetCoreNumAiv() const { return Info::VectorCores(soc_); }
    uint32_t GetCoreNumVector() const
    {
        if (GetSocVersion() != SocVersion::ASCEND310P) return 0;
        return Info::IsDescribed(soc_) ? Info::CoresOfType(soc_, "AIV") : 7;
    }
    uint32_t CalcTschNumBlocks(uint32_t slices, uint32_t cubes, uint32_t vectors) const
    {
        if (cubes == 0 || vectors == 0 || cubes > vectors) return slices;
        const uint32_t ratio = vectors / cubes, blocks = (slices + ratio - 1) / ratio;
        const bool refused = ratio == 2 && blocks > cubes;
        ::ascemu::expect(!refused, "CalcTschNumBlocks returns 0, since the slices need more cores than there are", "make no more slices than vector cores");
        return refused ? 0 : blocks;
    }
    uint32_t CalcTschBlockDim(uint32_t slices, uint32_t cubes, uint32_t vectors) const { return CalcTschNumBlocks(slices, cubes, vectors); }
    uint32_t GetLibApiWorkSpaceSize() const { return Info::SystemWorkspace(soc_); }
    uint32_t GetResCubeGroupWorkSpaceSize() const { return GetSocVersion() == SocVersion::ASCEND910B ? 1 << 20 : -1; }
    uint32_t GetResGroupBarrierWorkSpaceSize() const { return GetResCubeGroupWorkSpaceSize(); }
    void GetCoreMemSize(const CoreMemType& memory, uint64_t& size) const
    {
        size = Info::MemorySize(soc_, (int)memory, false) - (memory == CoreMemType::UB ? reserved_ : 0);
    }
    void GetCoreMemBw(const CoreMemType& memory, uint64_t& bytes_per_cycle) const
    {
        const bool known = memory == CoreMemType::L2 || memory == CoreMemType::HBM;
        ::ascemu::expect(known, "GetCoreMemBw knows only L2 and HBM", "");
        const char* rate = known ? Info::Resource(soc_, "AICoreMemoryRates", memory == CoreMemType::L2 ? "l2_rate" : "ddr_rate") : nullptr;
        bytes_per_cycle = rate ? ::atoll(rate) : 0;
    }
    void ReserveLocalMemory(ReservedSize size) { reserved_ = 8192 << (int)size; }
    NpuArch GetCurNpuArch() const { return (NpuArch)Info::Architecture(soc_); }
    uint32_t GetVecRegLen() const
    {
        if (Info::IsDescribed(soc_)) return Info::DescribedNumber(soc_, "AICoreSpec", "vector_reg_width");
        return GetCurNpuArch() == NpuArch::DAV_3510 || GetCurNpuArch() == NpuArch::DAV_3002 ? 256 : 0;
    }
    // The 910_93 reports itself as a 910B.
    SocVersion GetSocVersion() const
    {
        if (Info::IsDescribed(soc_)) return (SocVersion)Info::DescribedVersion(soc_);
        switch (GetCurNpuArch()) {
            case NpuArch::DAV_1001: return SocVersion::ASCEND910;
            case NpuArch::DAV_2002: return SocVersion::ASCEND310P;
            case NpuArch::DAV_3002: return SocVersion::ASCEND310B;
            case NpuArch::DAV_3510: return SocVersion::ASCEND950;
            default: return SocVersion::ASCEND910B;
        }
    }
private:
    const char* soc_;
    uint32_t reserved_ = 0;
};

class PlatformAscendCManager {
public:
    // The first call settles the chip.
    static PlatformAscendC* GetInstance(const char* soc = nullptr)
    {
        static fe::PlatFormInfos info(fe::PlatFormInfos::Copy(soc));
        static PlatformAscendC instance(&info);
        return &instance;
    }
};
}
