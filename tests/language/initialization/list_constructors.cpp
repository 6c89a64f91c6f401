// Braces prefer an initializer_list constructor.
#include <cstdio>
#include <initializer_list>

struct List {
    List() { puts("default"); }

    List(int, int) { puts("pair"); }

    List(std::initializer_list<int> v) { printf("%zu\n", v.size()); }
};

int main() {
    List a(1, 2);
    List b{1, 2};
    List c{};
    List d = {1, 2, 3};
    List e({4});
    auto deduced = {5, 6};
    printf("%d\n", *(deduced.begin() + 1));
    return 0;
}
