// Tiling keys made of a kernel's template arguments ("Tiling模板编程"). The host encodes a key by the declaration. For the
// kernel, as in the vendor's build, the declaration and the selections are read from the preprocessed source (project/keys.py).
#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "rules.h"
#include "operator/c_types.h"

#define ASCENDC_TPL_AIV_ONLY 0
#define ASCENDC_TPL_AIC_ONLY 1
#define ASCENDC_TPL_MIX_AIV_1_0 4
#define ASCENDC_TPL_MIX_AIC_1_0 5
#define ASCENDC_TPL_MIX_AIC_1_1 6
#define ASCENDC_TPL_MIX_AIC_1_2 7
#define ASCENDC_TPL_AICORE 8
#define ASCENDC_TPL_VECTORCORE 9
#define ASCENDC_TPL_MIX_AICORE 10
#define ASCENDC_TPL_MIX_VECTOR_CORE 11
#define ASCENDC_TPL_1_BW 1
#define ASCENDC_TPL_2_BW 2
#define ASCENDC_TPL_4_BW 4
#define ASCENDC_TPL_8_BW 8
#define ASCENDC_TPL_UI_RANGE 0
#define ASCENDC_TPL_UI_LIST 1
#define ASCENDC_TPL_UI_MIX 2
#define ASCENDC_TPL_INPUT(index) (100000000 + (index))
#define ASCENDC_TPL_OUTPUT(index) (900000000 + (index))

#define ASCENDC_TPL_BOOL_DECL(name, ...) {#name, 1}
#define ASCENDC_TPL_DTYPE_DECL(name, ...) {#name, 8}
#define ASCENDC_TPL_DATATYPE_DECL(name, ...) {#name, 8}
#define ASCENDC_TPL_FORMAT_DECL(name, ...) {#name, 8}
#define ASCENDC_TPL_KERNEL_TYPE_DECL(name, ...) {#name, 8}
#define ASCENDC_TPL_UINT_DECL(name, bits, ...) {#name, bits, {__VA_ARGS__}}
// A template, so that it costs nothing where no key is made.
#define ASCENDC_TPL_ARGS_DECL(op, ...) \
    template <class Values> static uint64_t __ascemu_key(Values values) { return ::ascemu::template_key({__VA_ARGS__}, values); }
#define ASCENDC_TPL_SEL(...)
#define GET_TPL_TILING_KEY(...) __ascemu_key(::ascemu::KeyValues{__VA_ARGS__})
#define ASCENDC_TPL_SEL_PARAM(context, ...) do { (context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__)); } while (0)

constexpr uint64_t INVALID_TILING_KEY = ~0ull;

namespace AscendC {}

namespace ascemu {
struct KeyValue {
    template <class T> KeyValue(T given) : value((uint64_t)given) {}
    uint64_t value;
};
using KeyValues = std::initializer_list<KeyValue>;

// An integer is encoded as its place among the declared values. The list starts with its form; ranges start with their count.
uint64_t declared_place(const char* name, uint64_t value, const void* declared, size_t count);

struct KeyField {
    const char* name;
    int bits;
    KeyValues declared = {};
};

inline void report_key(const char* message) { expect(false, message, "see ASCENDC_TPL_ARGS_DECL", "param-tiling-key"); }

inline uint64_t template_key(std::initializer_list<KeyField> fields, KeyValues values)
{
    uint64_t key = 0;
    int shift = 0;
    for (size_t i = 0; i < fields.size() && i < values.size(); ++i) {
        const KeyField& field = fields.begin()[i];
        const uint64_t value = values.begin()[i].value;
        const uint64_t code = field.declared.size() ? declared_place(field.name, value, field.declared.begin(), field.declared.size()) : value;
        if (field.bits < 64 && code >> field.bits) report_key("a template argument needs more bits than its declaration gives it");
        if (shift < 64) key |= code << shift;
        shift += field.bits;
    }
    if (values.size() != fields.size()) report_key("GET_TPL_TILING_KEY is not given one value for each declared argument");
    if (shift > 64) report_key("the template arguments take more than the 64 bits of a tiling key");
    return shift > 64 ? INVALID_TILING_KEY : key;
}
}
