// Only parentheses protect commas, and a call may span lines.
#define FIRST(a, b) a
#define SECOND(a, b) b
#define SPACED (x) x
#define NONE() 0
FIRST((1, 2), 3) SECOND(f(1, 2), g(3, 4))
SECOND(Box<int, float>) FIRST(",)", ',')
FIRST
    (left,
     right)
FIRST + SPACED(1) + NONE( ) + NONE;
