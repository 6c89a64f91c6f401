// True is one, unknown names are zero and operators have word forms.
#if true && !false && true + true == 2
booleans
#endif
#if UNKNOWN == 0 && !ALSO_UNKNOWN
unknown
#endif
#if not 0 and (0 or 1) and (6 bitand 3) == 2
words
#endif
