// Standard traits classify and transform types.
#include <cstdint>
#include <cstdio>
#include <type_traits>

int main() {
    printf("%d\n", std::is_same_v<int8_t, char>);
    printf("%d\n", std::is_same_v<long, long long>);
    printf("%d\n", std::is_same_v<std::decay_t<const int (&)[3]>, const int*>);
    printf("%d\n", std::is_same_v<std::remove_cv_t<const int*>, int*>);
    printf("%d\n", std::is_same_v<std::remove_reference_t<int&&>, int>);
    printf("%d\n", std::is_signed_v<float>);
    printf("%d\n", std::is_unsigned_v<uint16_t>);
    printf("%d\n", std::is_pointer_v<int[2]>);
    printf("%zu\n", sizeof(std::common_type_t<char, short>));
    return 0;
}
