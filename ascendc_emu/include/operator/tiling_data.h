// Tiling data that the host defines by macros ("TilingData结构定义"). The class is laid out as the kernel reads it.
#include "operator/standard_library.h"
#include "operator/types.h"

namespace ascemu {
// Copies `size` bytes, and pads them with zeros to a multiple of 8.
void save_tiling(void* buffer, size_t capacity, const void* fields, size_t size);
template <class T> int register_tiling(const char* op, size_t size = sizeof(T));
}

namespace optiling {}

#define BEGIN_TILING_DATA_DEF(name)                                                                        \
    class name {                                                                                           \
    public:                                                                                                \
        name() {}                                                                                          \
        explicit name(void*) {}                                                                            \
        size_t GetDataSize() const { return (sizeof(name) + 7) / 8 * 8; }                                  \
        void SaveToBuffer(void* buffer, size_t capacity) const { ::ascemu::save_tiling(buffer, capacity, this, sizeof(name)); }

#define TILING_DATA_FIELD_DEF(type, name)                                                                  \
    type name##_ = {};                                                                                     \
    void set_##name(type value) { name##_ = value; }                                                       \
    type get_##name() const { return name##_; }

#define TILING_DATA_FIELD_DEF_ARR(type, count, name)                                                       \
    type name##_[count] = {};                                                                              \
    void set_##name(const type* values) { if (values) ::memmove(name##_, values, sizeof(name##_)); }       \
    type* get_##name() { return name##_; }

#define TILING_DATA_FIELD_DEF_STRUCT(type, name) alignas(8) type name;

#define END_TILING_DATA_DEF };

#define REGISTER_TILING_DATA_CLASS(op, name) static int __ascemu_tiling_##op##_##name = ::ascemu::register_tiling<name>(#op);
