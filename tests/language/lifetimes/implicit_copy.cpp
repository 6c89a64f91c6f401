// An implicit copy constructor calls those of the members.
#include <cstdio>

struct Part {
    int age = 0;

    Part() {}

    Part(const Part& o) : age(o.age + 1) {}
};

struct Whole {
    Part parts[2];
    int plain = 7;
};

int byValue(Whole w) { return w.parts[1].age; }

int main() {
    Whole a;
    Whole b = a;
    printf("%d\n", b.parts[0].age);
    printf("%d\n", b.plain);
    printf("%d\n", byValue(b));
    return 0;
}
