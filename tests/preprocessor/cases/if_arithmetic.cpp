// Conditions use C's integer operators and skip unevaluated operands.
#if -7 / 2 == -3 && -7 % 2 == -1
truncates
#endif
#if 1 + 2 * 3 == 7 && (1 << 40) > 0xffffffff && (-8 >> 1) == -4
wide
#endif
#if (1 || 1 / 0) && !(0 && 1 / 0) && (0 ? 1 / 0 : 2) == 2
lazy
#endif
#if 010 == 8 && 0b11 == 3 && 'A' == 65 && '\n' == 10 && (6 & 3 ^ 1 | 8) == 11
literals
#endif
