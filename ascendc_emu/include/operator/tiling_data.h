// Tiling data that the host defines by macros ("TilingData结构定义"). As in the real class, its size is more than its data.
#include "operator/standard_library.h"
#include "operator/types.h"

namespace ascemu {
template <class T> size_t tiling_size(const T* fields);
template <class T> void save_tiling(const T* fields, void* buffer, size_t capacity);
template <class T> void tiling_in_place(const T* fields, void* buffer);
template <class T> int register_tiling(const char* op, size_t size = sizeof(T));
void report_tiling_field(const char* type, const char* name);
}

namespace optiling {
// The real classes' base. What only it has is reported as not modelled.
struct TilingDef {
    virtual size_t GetDataSize() const = 0;
    virtual void SaveToBuffer(void* buffer, size_t capacity) const = 0;
};
}

#define BEGIN_TILING_DATA_DEF(name) \
    class name : public ::optiling::TilingDef { \
    public: \
        name() {} \
        explicit name(void* data) { if (data) SetDataPtr(data); } \
        void SetDataPtr(void* data) { ::ascemu::tiling_in_place(this, data); } \
        size_t GetDataSize() const { return ::ascemu::tiling_size(this); } \
        void SaveToBuffer(void* buffer, size_t capacity) const { ::ascemu::save_tiling(this, buffer, capacity); }

// A template is compiled only where it is called, and most of these never are.
#define __ASCEMU_IF_USED template <int = 0>

#define __ASCEMU_CHECK_FIELD(type, name) \
    if constexpr (!::std::is_integral<type>::value && !::std::is_same<type, float>::value) ::ascemu::report_tiling_field(#type, #name);

#define TILING_DATA_FIELD_DEF(type, name) \
    private: type name##_ = {}; public: \
    __ASCEMU_IF_USED void set_##name(type value) { __ASCEMU_CHECK_FIELD(type, name) name##_ = value; } \
    __ASCEMU_IF_USED type get_##name() const { return name##_; }

#define TILING_DATA_FIELD_DEF_ARR(type, count, name) \
    private: type name##_[count] = {}; public: \
    __ASCEMU_IF_USED void set_##name(const type* values) { \
        __ASCEMU_CHECK_FIELD(type, name) if (values) ::memmove(name##_, values, sizeof(name##_)); \
    } \
    __ASCEMU_IF_USED type* get_##name() { return name##_; }

#define TILING_DATA_FIELD_DEF_STRUCT(type, name) \
    static_assert(sizeof(((type*)0)->GetDataSize()), "a field's struct must be defined by BEGIN_TILING_DATA_DEF"); \
    type name;

#define END_TILING_DATA_DEF char ascemu_unused_[128] = {}; };

#define REGISTER_TILING_DATA_CLASS(op, name) static int __ascemu_tiling_##op##_##name = ::ascemu::register_tiling<name>(#op);
