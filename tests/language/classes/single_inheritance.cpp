// A derived class hides and reaches the members of its base.
#include <cstdio>

struct Base {
    int id = 1;

    int get() const { return id; }
};

struct Derived : Base {
    int id = 2;

    int get() const { return Base::get() * 10 + id; }
};

int main() {
    Derived d;
    d.Base::id = 3;
    printf("%d\n", d.get());
    Base& b = d;
    printf("%d\n", b.get());
    Base sliced = d;
    sliced.id = 7;
    printf("%d\n", b.id);
    return 0;
}
