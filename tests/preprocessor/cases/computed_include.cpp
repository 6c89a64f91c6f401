// A macro can name a header, and an unguarded header is read each time.
#define TEXT(x) #x
#define LIST "types.h"
#define ENTRY(name, bytes) name,
#include LIST
#undef ENTRY
#define ENTRY(name, bytes) {#name, bytes},
#include TEXT(types.h)
