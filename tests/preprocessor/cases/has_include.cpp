// __has_include tells whether a header can be found.
#if defined(__has_include) && __has_include("once.h")
present
#endif
#if __has_include("missing.h") || __has_include(<missing/header.h>)
wrong
#else
absent
#endif
