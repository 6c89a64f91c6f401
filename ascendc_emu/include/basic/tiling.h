// What the vendor's build generates for a kernel. `__ascemu_tiling` is the tiling struct, which the launcher supplies.
#define GET_TILING_DATA_WITH_STRUCT(type, name, address) type name = *(__gm__ type*)(address)
#define GET_TILING_DATA(name, address) GET_TILING_DATA_WITH_STRUCT(__ascemu_tiling, name, address)
#define REGISTER_TILING_DEFAULT(type) using __ascemu_tiling = type
#define TILING_KEY_IS(key) (TILING_KEY_VAR == (key))
