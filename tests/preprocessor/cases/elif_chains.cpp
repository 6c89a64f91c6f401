// Only the first true branch is kept, and later conditions are not evaluated.
#define ARCH 2201
#define MAJOR(v) ((v) / 1000)
#if ARCH == 1001
first
#elif MAJOR(ARCH) == 2
#  if 0
inner_first
#  elif ARCH % 2
inner_second
#  else
inner_last
#  endif
#elif 1 / 0
third
#else
last
#endif
