// An empty macro delays a call until the next scan.
#define NOTHING()
#define LATER(f) f NOTHING()
#define SCAN(...) __VA_ARGS__
#define STEP(n) n LATER(AGAIN)()(n + 1)
#define AGAIN() STEP
STEP(0);
SCAN(STEP(0));
SCAN(SCAN(STEP(0)));
