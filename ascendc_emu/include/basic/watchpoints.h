// Hardware watchpoints on the UB ("异常检测/CheckLocalMemoryIA").
namespace AscendC {
struct CheckLocalMemoryIAParam {
    uint8_t enableBit = 0;
    uint32_t startAddr = 0;
    uint32_t endAddr = 0;
    bool isScalarRead = false;
    bool isScalarWrite = false;
    bool isVectorRead = false;
    bool isVectorWrite = false;
    bool isMteRead = false;
    bool isMteWrite = false;
    bool isEnable = false;
    uint32_t reserved = 0;
};
[[runs_on(2002, 2201, 3002)]] void CheckLocalMemoryIA(const CheckLocalMemoryIAParam& checkParams);
}
