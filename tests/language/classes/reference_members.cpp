// A reference member keeps its target when the object is copied.
#include <cstdio>

struct Tally {
    int& total;
    const int step;

    Tally(int& t, int s) : total(t), step(s) {}

    void add() const { total += step; }
};

int main() {
    int n = 0;
    Tally a(n, 3);
    Tally b = a;
    a.add();
    b.add();
    printf("%d\n", n);
    return 0;
}
