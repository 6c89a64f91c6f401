// A class that is an argument of its own base can be the argument of an unqualified call.
#include <cstdio>

namespace shapes {
template <class Derived> struct Base {
    int twice() { return 2 * measure(static_cast<Derived&>(*this)); }
};
struct Square : Base<Square> {
    int side = 3;
};
int measure(Square& square) { return square.side * square.side; }
}

int main() {
    shapes::Square square;
    printf("%d %d\n", measure(square), square.twice());
    return 0;
}
