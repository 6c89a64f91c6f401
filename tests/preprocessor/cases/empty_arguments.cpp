// Empty arguments vanish, also beside ##.
#define THREE(a, b, c) [a##b##c]
#define LIST(a, b) {a; b}
#define PREFIXED(a, b) x a##b y
THREE(p, q, r) THREE(, q, r) THREE(p, , r) THREE(p, q, ) THREE(, , )
LIST(, ) LIST((), ) PREFIXED(, ) PREFIXED(, z)
