// What turns a function of the basic API into one of the C API.
#include <cstdio>
#include "basic/flags.h"
#include "basic/tensor.h"
#include "rules.h"

namespace __asc {
using namespace AscendC;
template <class T> struct Same { using type = T; };
template <class T, class... Listed> constexpr bool among = (std::is_same_v<T, Listed> || ...);

// It takes a pointer into any local memory.
template <class T> LocalTensor<__remove_address_space<T>> tensor(T* pointer);
// Instructions between the two bear this name, and the compiler's automatic synchronisation does not see them.
void enter(const char* name);
void leave();
void refuse(const char* what);
}

#define __ASC_RAW(name, ...) { __asc::enter(#name); __VA_ARGS__; __asc::leave(); }
#define __ASC_SYNC(name) template <class... Args> void name##_sync(Args... args) { name(args...); pipe_barrier(PIPE_ALL); }
// A scalar converts to the type of the pointers' elements, as it would with one overload for each type.
#define __ASC_SCALAR(T) typename __asc::Same<T>::type
