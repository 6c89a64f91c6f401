// During construction and destruction, virtual calls stay in the current class.
#include <cstdio>

struct Base {
    Base() { name(); }

    virtual ~Base() { name(); }

    virtual void name() { puts("base"); }
};

struct Derived : Base {
    Derived() { name(); }

    ~Derived() override { name(); }

    void name() override { puts("derived"); }
};

int main() {
    Base* p = new Derived;
    p->name();
    delete p;
    return 0;
}
