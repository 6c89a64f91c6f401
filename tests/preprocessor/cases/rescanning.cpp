// An expansion is rescanned together with the text after it.
#define TWICE(x) ((x) * 2)
#define ALIAS TWICE
#define APPLY(f, x) f(x)
#define PICK() TWICE
#define OPEN TWICE(
#define PAIR 1, 2
#define ADD(a, b) a + b
#define SPREAD(x) ADD(x)
ALIAS(3); APPLY(ALIAS, 4); PICK()(5); OPEN 6); SPREAD(PAIR);
