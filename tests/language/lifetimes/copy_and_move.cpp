// The value category picks the copy or the move operation.
#include <cstdio>
#include <utility>

struct Item {
    Item() = default;

    Item(const Item&) { puts("copy"); }

    Item(Item&&) { puts("move"); }

    void operator=(const Item&) { puts("copy assign"); }

    void operator=(Item&&) { puts("move assign"); }
};

int main() {
    Item a;
    Item b = a;
    Item c = std::move(a);
    b = c;
    b = Item();
    const Item fixed;
    Item d = std::move(fixed);
    return 0;
}
