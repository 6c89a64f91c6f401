// A macro is not expanded inside its own expansion.
#define depth depth + 1
#define ping pong + 1
#define pong ping + 2
#define wrap(x) wrap(x, depth)
#define SAME(x) x
depth; ping; pong;
wrap(wrap(0));
SAME(SAME(depth));
SAME(SAME)(1);
