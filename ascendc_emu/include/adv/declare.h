// Shorthand for the declarations of this folder. The library binds arguments by their parameters' names.
#include "basic/vector/forms.h"

#define __ADV_REGISTERS (__ASCEMU_ARCH__ == 3510)
#define __ADV_LIST(...) __VA_ARGS__
#define __ADV_T const LocalTensor<T>&
#define __ADV_TMP const LocalTensor<uint8_t>& tmp
#define __ADV_FLOATS [[supports(T, half, float)]]
#define __ADV_INTEGERS int8_t, uint8_t, int16_t, uint16_t, int32_t, uint32_t, int64_t, uint64_t
#define __ADV_NUMBERS __ADV_INTEGERS, half, bfloat16_t, float

// Most functions exist on the 310P, and on no other chip that is older than 2201. Some work where their pages deny it.
#define __ADV_USUAL __ALSO_ON(2002)
#define __ADV_PAGE_USUAL [[documented_on(2201, 3510, 2002)]]
#define __ADV_PAGE_RECENT [[documented_on(2201, 3510)]]

// What only the chips with vector registers have: further types, or a last template parameter. And the reverse.
#if __ADV_REGISTERS
#define __ADV_NEWER(...) , __VA_ARGS__
#define __ADV_OLDER(...)
#define __ADV_NEWER_REQUIRES(...) [[requires(__VA_ARGS__)]]
#else
#define __ADV_NEWER_REQUIRES(...)
#define __ADV_NEWER(...)
#define __ADV_OLDER(...) , __VA_ARGS__
#endif

#define __ADV_REUSES_FLOATS __ADV_NEWER_REQUIRES(!isReuseSource || sizeof(T) == 4, "can reuse only a float source")

// For an operand that may be a tensor or a scalar.
namespace AscendC::__adv {
template <class T> struct Operand { using Element = T; static constexpr bool is_tensor = false; };
template <class T> struct Operand<LocalTensor<T>> { using Element = T; static constexpr bool is_tensor = true; };
template <class T> using Element = typename Operand<T>::Element;
template <class T> constexpr bool is_tensor = Operand<T>::is_tensor;
template <class T, class... Types> constexpr bool is = Std::is_one_of_v<Element<T>, Types...>;
}

// Two overloads: with the caller's temporary buffer between `before` and `after`, and with what is left of the UB.
#define __ADV_SCRATCHED(head, before, after)                        \
    __ADV_LIST head(__ADV_LIST before, __ADV_TMP, __ADV_LIST after); \
    __ADV_LIST head(__ADV_LIST before, __ADV_LIST after);
#define __ADV_COUNTED(head, ...) __ADV_SCRATCHED(head, (__VA_ARGS__), (uint32_t count))
#define __ADV_UNCOUNTED(head, ...)           \
    __ADV_LIST head(__VA_ARGS__, __ADV_TMP); \
    __ADV_LIST head(__VA_ARGS__);
#define __ADV_ELEMENTWISE(head, ...) __ADV_COUNTED(head, __VA_ARGS__) __ADV_UNCOUNTED(head, __VA_ARGS__)
