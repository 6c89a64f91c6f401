// How a tiling struct is declared. One struct serves as both the host's optiling::X, with its accessors, and the kernel's X.
#include <cstring>

#define __FIELD(type, name) \
    type name = 0;          \
    void set_##name(type value) { name = value; } \
    type get_##name() const { return name; }
#define __ARRAY(type, name, count) \
    type name[count] = {};         \
    void set_##name(const type* values) { memcpy(name, values, sizeof(name)); } \
    type* get_##name() { return name; }
#define __U(name) __FIELD(uint32_t, name)
#define __I(name) __FIELD(int32_t, name)
#define __F(name) __FIELD(float, name)
#define __TILING(name, fields)                                                 \
    struct name {                                                              \
        fields                                                                 \
        size_t GetDataSize() const { return sizeof(name); }                    \
        void SaveToBuffer(void* data, size_t capacity) const {                 \
            memcpy(data, this, capacity < sizeof(name) ? capacity : sizeof(name)); \
        }                                                                      \
    };                                                                         \
    namespace AscendC::tiling { using ::name; }                                \
    namespace optiling { using ::name; }
