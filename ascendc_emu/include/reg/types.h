// The registers, and the enumerations that configure their functions.
#if __ASCEMU_ARCH__ == 3510
#include "basic/vector.h"

#define __local_mem__ __ubuf__

class [[native]] vector_bool { public: vector_bool(); };
class [[native]] vector_align { public: vector_align(); };
class [[native]] vector_address { public: vector_address(); };
struct int4x2_t { uint8_t storage; };

// The template parameters that most functions share. The last keeps masks out of the overloads for data registers.
#define __ELEMENT(T) class T = DefaultType
#define __ZEROING MaskMergeMode mode = MaskMergeMode::ZEROING
#define __REGISTER(U) class U, class = typename U::ActualT

// The constraints, from each page and from the assertions in the vendor's headers.
#define __HOLDS(U, ...) [[supports(typename U::ActualT, __VA_ARGS__)]]
// The C API reaches a register of int4x2_t through a pointer to int4b_t.
#define __NAMES(T, U) [[requires((__is_same<T, DefaultType> || __is_same<__decay<T>, typename U::ActualT> || (__is_same<T, int4b_t> && __IS(U, int4x2_t))), "the element type, or that of the pointer, must be the register's")]]
#define __ZEROES(mode) [[requires(mode == MaskMergeMode::ZEROING, "its mode must be ZEROING; to keep lanes, follow it with Select or Move")]]
#define __SHOULD_UPDATE [[documented_if(postMode == PostLiteral::POST_MODE_UPDATE, "the mode must be POST_MODE_UPDATE")]]
#define __SINGLE(U) [[requires(U::REG_NUM == 1, "it takes no tensor of RegTraitNumTwo")]]
#define __BYTES(U) sizeof(typename U::ActualT)
#define __IS(U, ...) __is_among<typename U::ActualT, __VA_ARGS__>
#define __INTEGERS __B8, int16_t, uint16_t, int32_t, uint32_t, __B64

namespace AscendC {
using ::int4x2_t;
enum class SpecialPurposeReg { AR };

namespace Reg {
using MaskReg = ::vector_bool;
using AddrReg = ::vector_address;
using UnalignReg = ::vector_align;
using UnalignRegForLoad = ::vector_align;
using UnalignRegForStore = ::vector_align;

struct DefaultType {};
template <class T, class... Types> constexpr bool __is_among = (__is_same<T, Types> || ...);
struct RegTrait { int REG_NUM = 1; };
constexpr RegTrait RegTraitNumOne = {1};
constexpr RegTrait RegTraitNumTwo = {2};

template <class T, const RegTrait& regTrait = RegTraitNumOne> class [[native]] RegTensor {
public:
    using ActualT = T;
    static constexpr RegTrait trait = regTrait;
    static constexpr int REG_NUM = 1;
    RegTensor();
    template <class U> explicit RegTensor(const RegTensor<U>& other);  // The same bits, for casts in the C API.
};

// The first register has the low or real half of each element, and the second the other half.
template <class T> class RegTensor<T, RegTraitNumTwo> {
public:
    using ActualT = T;
    static constexpr RegTrait trait = RegTraitNumTwo;
    static constexpr int REG_NUM = 2;
    RegTensor<std::conditional_t<sizeof(T) == 8, uint32_t, uint16_t>> reg[2];
};

enum class MaskMergeMode { UNKNOWN, MERGING, ZEROING };
enum class RegLayout { UNKNOWN = -1, ZERO, ONE, TWO, THREE };
enum class HighLowPart { LOWEST, HIGHEST };
enum class PostLiteral { POST_MODE_NORMAL, POST_MODE_UPDATE };

template <class T> [[batched]] [[requires(sizeof(T) <= 8, "the elements must have at most 64 bits")]]
AddrReg CreateAddrReg(uint16_t index0, uint32_t stride0, uint16_t index1 = 0, uint32_t stride1 = 0,
                      uint16_t index2 = 0, uint32_t stride2 = 0, uint16_t index3 = 0, uint32_t stride3 = 0);
}
namespace MicroAPI = Reg;
}
#endif
