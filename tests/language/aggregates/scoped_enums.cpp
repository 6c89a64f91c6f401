// Scoped enums have a chosen width and their own operators.
#include <cstdint>
#include <cstdio>
#include <type_traits>

enum class Flag : uint8_t { NONE, READ, WRITE, HIGH = 128 };

constexpr Flag operator|(Flag a, Flag b) { return Flag(uint8_t(a) | uint8_t(b)); }

int main() {
    Flag f = Flag::READ | Flag::HIGH;
    printf("%d\n", static_cast<int>(f));
    printf("%zu\n", sizeof f);
    printf("%d\n", Flag{} == Flag::NONE);
    printf("%d\n", Flag::READ < Flag::WRITE);
    printf("%d\n", std::is_same_v<std::underlying_type_t<Flag>, uint8_t>);
    return 0;
}
