// Members overload on the constness and category of the object.
#include <cstdio>

struct Box {
    void get() & { puts("lvalue"); }

    void get() const& { puts("const"); }

    void get() && { puts("rvalue"); }
};

int main() {
    Box b;
    const Box* view = &b;
    b.get();
    view->get();
    Box().get();
    return 0;
}
