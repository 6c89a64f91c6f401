// A pasted comma is dropped when variable arguments are absent.
#define LOG(format, ...) printf(format, ##__VA_ARGS__)
#define ONLY(...) f(0, ##__VA_ARGS__)
#define NOTHING
#define SIZE 8
LOG("absent"); LOG("empty", ); LOG("vanishing", NOTHING);
LOG("two", SIZE, 2); ONLY(); ONLY(1);
