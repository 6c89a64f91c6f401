// Range-for uses a class's begin, end and iterator operators.
#include <cstdio>

struct Cursor {
    int at;

    int operator*() const { return at * at; }

    void operator++() { ++at; }

    bool operator!=(const Cursor& o) const { return at != o.at; }
};

struct Squares {
    int n;

    Cursor begin() const { return {0}; }

    Cursor end() const { return {n}; }
};

int main() {
    for (int v : Squares{5}) {
        if (v == 4) {
            continue;
        }
        printf("%d\n", v);
    }
    return 0;
}
