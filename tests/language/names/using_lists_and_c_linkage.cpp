#include <cstdio>
namespace a { int one = 1; int Two() { return 2; } }
using a::one, a::Two;
struct Left { int F(int) { return 3; } };
struct Right { int F(char) { return 4; } };
struct Both : private Left, private Right { using Left::F, Right::F; };

extern "C" int Five();
extern "C" { int Six(); }
namespace b {
extern "C" int Five() { return 5; }
extern "C" int Six();
int Six() { return 6; }
}
int main() { printf("%d %d %d %d %d %d\n", one, Two(), Both().F(0), Both().F('c'), Five(), Six()); }
