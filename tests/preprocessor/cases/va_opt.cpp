// __VA_OPT__ keeps its content only if the arguments expand to something.
#define CALL(...) f(0 __VA_OPT__(,) __VA_ARGS__)
#define DECLARE(name, ...) int name __VA_OPT__(= g(__VA_ARGS__))
#define SUFFIX(a, ...) a##__VA_OPT__(_more)
#define NOTHING
CALL(); CALL(1, 2); CALL(NOTHING);
DECLARE(a); DECLARE(b, 1, 2); SUFFIX(c); SUFFIX(d, 1);
