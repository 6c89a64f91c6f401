// The host's description of a kernel's collectives ("HCCL Tiling"). It is only data. A function returns 0, or 1 if it refuses.
#include <string>

#include "adv/tiling_data.h"
#include "rules.h"
#include "operator/platform.h"

namespace AscendC {
class Mc2CcTilingConfig {
public:
    explicit Mc2CcTilingConfig(const std::string& groupName, uint32_t opType, const std::string& algConfig, uint32_t reduceType = 0,
                               uint8_t dstDataType = 0, uint8_t srcDataType = 0, uint8_t commEngine = 0)
        : group_(groupName), algorithm_(algConfig)
    {
        task_.kind = opType, task_.reduction = reduceType;
        task_.dst_type = dstDataType, task_.src_type = srcDataType, task_.engine = commEngine;
    }
    uint32_t GetTiling(::Mc2InitTiling& tiling)
    {
        const bool reduces = task_.kind == 2 || task_.kind == 3 || task_.kind == 7;
        if (reduces && RefusesReduction(task_.reduction, 0, 0)) return 1;
        head_.device = IsA2() ? (uint8_t)platform_ascendc::SocVersion::ASCEND910B : 255;
        written_ = (Head*)::memcpy(&tiling, &head_, sizeof(head_));
        return 0;
    }
    uint32_t GetTiling(::Mc2CcTiling& tiling)
    {
        if (Refuses(written_, "GetTiling of an Mc2CcTiling comes before that of the Mc2InitTiling") || RefusesKind(task_.kind) ||
            Refuses(group_.size() < 128 && algorithm_.size() < 128, "a group's name or an algorithm takes more than 128 bytes") ||
            RefusesReduction(task_.reduction, task_.dst_type, task_.src_type) ||
            Refuses(written_->count < 8, "an Mc2InitTiling takes at most 8 of Mc2CcTiling"))
            return 1;
        Task* task = (Task*)::memcpy(&tiling, &task_, sizeof(task_));
        ::strcpy(task->group, group_.c_str());
        ::strcpy(task->algorithm, algorithm_.c_str());
        written_->offsets[written_->count++] = (uintptr_t)task - (uintptr_t)written_;
        return 0;
    }
    uint32_t SetOpType(uint32_t opType) { return RefusesKind(opType) || Set(task_.kind, opType); }
    uint32_t SetGroupName(const std::string& groupName) { return RefusesText(groupName) || Set(group_, groupName); }
    uint32_t SetAlgConfig(const std::string& algConfig) { return RefusesText(algConfig) || Set(algorithm_, algConfig); }
    uint32_t SetReduceType(uint32_t reduceType, uint8_t dstDataType = 0, uint8_t srcDataType = 0)
    {
        if (RefusesReduction(reduceType, dstDataType, srcDataType)) return 1;
        ::ascemu::expect(fe::PlatFormInfos::Architecture(nullptr) == 3510, "SetReduceType is documented only for 3510", "give the type to the constructor");
        task_.reduction = reduceType, task_.dst_type = dstDataType, task_.src_type = srcDataType;
        return 0;
    }
    uint32_t SetStepSize(uint8_t stepSize)
    {
        if (Refuses(fe::PlatFormInfos::Architecture(nullptr) == 2201, "this chip has no SetStepSize")) return 1;
        ::ascemu::expect(!IsA2(), "SetStepSize is documented only for the A3 products", "");
        return Set(task_.step, stepSize);
    }
    uint32_t SetSkipLocalRankCopy(uint8_t skip) { return Refuses(skip <= 1, "SetSkipLocalRankCopy takes 0 or 1") || Set(task_.skips_local, skip); }
    uint32_t SetSkipBufferWindowCopy(uint8_t skip) { return Refuses(skip <= 2, "SetSkipBufferWindowCopy takes 0 to 2") || Set(task_.skips_window, skip); }
    uint32_t SetDebugMode(uint8_t mode)
    {
        return Refuses((1 <= mode && mode <= 4) || mode >= 250, "SetDebugMode takes 1 to 4") || Set(head_.debug_mode, mode);
    }
    uint32_t SetQueueNum(uint16_t num) { head_.queues = num; return CheckQueues(); }
    uint32_t SetCommBlockNum(uint16_t num) { head_.cores = num; return CheckQueues(); }
    uint32_t SetCommEngine(uint8_t commEngine) { return Set(task_.engine, commEngine); }
private:
    // What the two tilings hold.
    struct Head {
        uint32_t version = 100, count = 0, offsets[8] = {};
        uint8_t debug_mode = 0, prepare_position = 0;
        uint16_t queues = 0, cores = 0;
        uint8_t device = 0, unused[17] = {};
    };
    struct Task {
        uint8_t skips_local = 0, skips_window = 0, step = 0, version = 1, unused[9] = {}, engine = 0, src_type = 0, dst_type = 0;
        char group[128] = {}, algorithm[128] = {};
        uint32_t kind = 0, reduction = 0;
    };
    static bool IsA2() { return std::string(fe::PlatFormInfos::Resource(nullptr, "version", "SoC_version")).find("Ascend910B") == 0; }
    template <class T> static bool Set(T& field, const T& value) { field = value; return false; }
    static bool Refuses(bool holds, const char* message) { ::ascemu::expect(holds, message, "the call returns 1, and sets nothing"); return !holds; }
    static bool RefusesKind(uint32_t kind) { return Refuses(1 <= kind && kind <= 20, "opType is not one of HcclCMDType"); }
    static bool RefusesText(const std::string& text) { return Refuses(text.size() <= 128, "a group's name or an algorithm takes more than 128 bytes"); }
    static bool RefusesReduction(uint32_t reduction, uint8_t dst, uint8_t src)
    {
        return Refuses(reduction < 4 && dst < 255 && src < 255, "reduceType is not one of HcclReduceOp, or a type not one of HcclDataType");
    }
    uint32_t CheckQueues() const
    {
        ::ascemu::expect(head_.queues * head_.cores <= 40, "the cores have more than 40 queues in all", "lower SetQueueNum or SetCommBlockNum");
        return 0;
    }
    Head head_;
    Task task_;
    std::string group_, algorithm_;
    Head* written_ = nullptr;
};
}
