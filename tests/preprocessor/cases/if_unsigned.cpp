// One unsigned operand makes a condition's operation unsigned.
#if -1 < 0u
wrong
#else
converted
#endif
#if 0u - 1 == 18446744073709551615ULL && ~0u >> 63 == 1
wraps
#endif
#if (1 ? -1 : 0u) > 0 && -2 / 2u > 1
spreads
#endif
#if (0u < 1) - 2 < 0 && (-1 >> 1u) < 0
stays_signed
#endif
