// Friend functions and classes reach private members.
#include <cstdio>

class Safe {
    int v = 5;
    friend struct Key;
    friend int peek(const Safe&);

    friend bool operator==(Safe a, Safe b) { return a.v == b.v; }
};

struct Key {
    static void set(Safe& s) { s.v = 6; }
};

int peek(const Safe& s) { return s.v; }

int main() {
    Safe a, b;
    printf("%d\n", a == b);
    Key::set(a);
    printf("%d\n", peek(a));
    printf("%d\n", a == b);
    return 0;
}
