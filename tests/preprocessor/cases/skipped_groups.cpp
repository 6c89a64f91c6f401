// Skipped text may hold anything but unbalanced conditionals.
#if 0
#error never reported
#include "missing.h"
#unknown directive
#define HIDDEN 1
#if not ( an expression
#else
wrong
#endif
/*
#endif
*/
#else
kept HIDDEN
#endif
#
after_null_directive
