// __COUNTER__ advances once for each expansion.
#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)
#define UNIQUE JOIN(slot, __COUNTER__)
#define TWICE(x) x x
#define DROP(x)
UNIQUE UNIQUE TWICE(__COUNTER__) DROP(__COUNTER__) __COUNTER__
