// Printing a register.
#if __ASCEMU_ARCH__ == 3510
#include "reg/types.h"

template <class T, __REGISTER(U)> void asc_dump_reg(U& input, uint32_t desc, uint32_t dump_size);
template <class T, __REGISTER(U)> void asc_dump(U& input, uint32_t desc, uint32_t dump_size) { asc_dump_reg<T>(input, desc, dump_size); }
#endif
