#include <bits/va_list.h>

#define va_start(list, last) ((list).__start(__ascemu_rest))
#define va_arg(list, ...) ((list).template __next<__VA_ARGS__>())
#define va_copy(target, source) ((void)((target) = (source)))
#define va_end(list) ((void)(list))
