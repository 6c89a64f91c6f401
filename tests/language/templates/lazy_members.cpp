// A member of a class template is compiled only if it is used.
#include <cstdio>

template <typename T>
struct Wrapper {
    T v;

    int size() { return v.size(); }

    T twice() { return v + v; }
};

struct Sized {
    int size() { return 3; }
};

int main() {
    printf("%d\n", Wrapper<int>{4}.twice());
    printf("%d\n", Wrapper<Sized>{}.size());
    return 0;
}
