// What a failed assertion calls, on the host and on the device.
void __assert_fail(const char* condition, const char* file, unsigned line, const char* function, ...);
void trap();
void __trap();
namespace AscendC { void Trap(); }
