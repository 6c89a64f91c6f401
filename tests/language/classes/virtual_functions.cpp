// A virtual call goes to the most derived override.
#include <cstdio>

struct Shape {
    virtual int area() const = 0;

    virtual int sides() const { return 0; }

    int total() const { return area() + sides(); }
};

struct Square : Shape {
    int area() const override { return 9; }

    int sides() const override { return 4; }
};

struct Frame final : Square {
    int area() const override { return Square::area() - 1; }
};

int main() {
    Square s;
    Frame f;
    const Shape* all[] = {&s, &f};
    for (auto* p : all) {
        printf("%d\n", p->total());
    }
    printf("%d\n", all[1]->Shape::sides());
    return 0;
}
