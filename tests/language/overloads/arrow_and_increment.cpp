// Arrow, dereference and both increments can be overloaded.
#include <cstdio>

struct Item {
    int v;
};

struct Cursor {
    Item* p;

    Item* operator->() { return p; }

    Item& operator*() { return *p; }

    Cursor& operator++() {
        ++p;
        return *this;
    }

    Cursor operator++(int) { return {p++}; }
};

int main() {
    Item items[] = {{1}, {2}, {3}};
    Cursor c{items};
    printf("%d\n", c++->v);
    printf("%d\n", (*c).v);
    printf("%d\n", (++c)->v);
    return 0;
}
