// Counting arguments selects a macro.
#define FOURTH(a, b, c, n, ...) n
#define COUNT(...) FOURTH(__VA_ARGS__, 3, 2, 1, 0)
#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)
#define SUM1(a) a
#define SUM2(a, b) a + b
#define SUM3(a, ...) a + SUM2(__VA_ARGS__)
#define SUM(...) JOIN(SUM, COUNT(__VA_ARGS__))(__VA_ARGS__)
SUM(x); SUM(x, y); SUM(x, (y, z), w);
