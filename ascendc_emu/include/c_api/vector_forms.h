// Macros that declare a function over the UB in its three forms: with repeats, with a count, and with a count and a barrier.
#include "basic/vector/forms.h"
#include "c_api/raw.h"

namespace __asc {
// Unlike the constructor, it keeps repeat strides of more than 8 bits.
UnaryRepeatParams strides(uint16_t dstBlk, uint16_t srcBlk, uint16_t dstRep, uint16_t srcRep);
void begin_count(uint32_t count);
bool counts();
uint64_t mask_word(int which);
void keep_count(uint64_t kept);
uint64_t kept_count();
void set_address(int place, uint64_t address);
uint64_t address(int place);
uint32_t extreme_index();
// The last instruction has left a result in a register, which the scalar unit may read only after waiting for pipe V.
void leave_result();
void take_result(const char* name);

template <class T> constexpr int bits = std::is_same_v<T, int4b_t> ? 4 : 8 * sizeof(T);
// The repeat stride of dense elements of T, when the other operands are of U.
template <class T, class U> constexpr uint8_t dense = bits<T> < bits<U> ? 8 * bits<T> / bits<U> : 8;
}

// As on the device, the count stays in the mask register afterwards.
#define __ASC_FORMS(name, head, operands, passed, repeats, defaults, ...)                                         \
    __LIST head void name(__LIST operands, __LIST repeats) __ASC_RAW(name, __VA_ARGS__)                           \
    __LIST head void name(__LIST operands, uint32_t count) {                                                      \
        __asc::begin_count(count);                                                                                \
        name(__LIST passed, __LIST defaults);                                                                     \
        AscendC::SetMaskNorm();                                                                                   \
    }                                                                                                             \
    __LIST head void name##_sync(__LIST operands, uint32_t count) { name(__LIST passed, count); pipe_barrier(PIPE_ALL); }

#define __ASC_OF(...) (template <class T> [[supports(T, __VA_ARGS__)]])
#define __ASC_FROM_TO(...) (template <class T, class U> [[supports(AscendC::FromTo<U, T>, __VA_ARGS__)]])
#define __ASC_PAIR(from, to) AscendC::FromTo<from, to>
#define __ASC_UNARY_REPEATS uint8_t repeat, uint16_t dst_block_stride, uint16_t src_block_stride, uint16_t dst_repeat_stride, uint16_t src_repeat_stride
#define __ASC_BINARY_REPEATS                                                                       \
    uint8_t repeat, uint8_t dst_block_stride, uint8_t src0_block_stride, uint8_t src1_block_stride, \
    uint8_t dst_repeat_stride, uint8_t src0_repeat_stride, uint8_t src1_repeat_stride
#define __ASC_UNARY_STRIDES __asc::strides(dst_block_stride, src_block_stride, dst_repeat_stride, src_repeat_stride)
#define __ASC_BINARY_STRIDES \
    AscendC::BinaryRepeatParams(dst_block_stride, src0_block_stride, src1_block_stride, dst_repeat_stride, src0_repeat_stride, src1_repeat_stride)
#define __ASC_ONE_SOURCE __asc::tensor(dst), __asc::tensor(src)
#define __ASC_TWO_SOURCES __asc::tensor(dst), __asc::tensor(src0), __asc::tensor(src1)
#define __ASC_UNARY_EXTENT AscendC::MASK_PLACEHOLDER, repeat, __ASC_UNARY_STRIDES
#define __ASC_BINARY_EXTENT AscendC::MASK_PLACEHOLDER, repeat, __ASC_BINARY_STRIDES

// `more` is further parameters and `given` their names, each after a comma.
#define __ASC_ONE(name, head, T, U, more, given, ...)                                                             \
    __ASC_FORMS(name, head, (__ubuf__ T* dst, __ubuf__ U* src __LIST more), (dst, src __LIST given),              \
                (__ASC_UNARY_REPEATS), (1, 1, 1, __asc::dense<T, U>, __asc::dense<U, T>), __VA_ARGS__)
#define __ASC_TWO(name, head, T, U, ...)                                                                          \
    __ASC_FORMS(name, head, (__ubuf__ T* dst, __ubuf__ U* src0, __ubuf__ U* src1), (dst, src0, src1), (__ASC_BINARY_REPEATS), \
                (1, 1, 1, 1, __asc::dense<T, U>, __asc::dense<U, T>, __asc::dense<U, T>), __VA_ARGS__)
