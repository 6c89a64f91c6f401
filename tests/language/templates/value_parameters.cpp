// Integers, bools and enums can be template arguments.
#include <cstdio>

enum class Position { IN, OUT };

template <Position P, int DEPTH, bool TWICE = false>
struct Queue {
    int slots[TWICE ? 2 * DEPTH : DEPTH];

    bool input() const { return P == Position::IN; }
};

template <auto V>
auto next() {
    return V + 1;
}

int main() {
    Queue<Position::IN, 2> a{};
    Queue<Position::OUT, 1 + 2, true> b{};
    printf("%zu\n", sizeof b);
    printf("%d\n", a.input());
    printf("%d\n", b.input());
    printf("%u\n", next<4294967295u>());
    return 0;
}
