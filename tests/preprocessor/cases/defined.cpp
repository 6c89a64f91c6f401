// The operand of defined is not expanded.
#define ZERO 0
#define ALIAS MISSING
#define HAS_ZERO defined(ZERO)
#if defined ZERO && defined(ALIAS) && !defined ( MISSING )
both_forms
#endif
#if HAS_ZERO
from_macro
#endif
#undef ZERO
#ifdef ZERO
wrong
#endif
#ifndef ZERO
removed
#endif
