// A move-only owner releases its resource once.
#include <cstdio>
#include <utility>

struct Owner {
    int* p;

    explicit Owner(int v) : p(new int(v)) {}

    Owner(Owner&& o) : p(o.p) { o.p = nullptr; }

    ~Owner() {
        if (p) {
            printf("%d\n", *p);
        }
        delete p;
    }
};

Owner pass(Owner o) {
    ++*o.p;
    return o;
}

int main() {
    Owner a(1);
    Owner b = pass(std::move(a));
    printf("%d\n", a.p == nullptr);
    return 0;
}
