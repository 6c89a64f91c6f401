// Range-for binds by value or by reference.
#include <cstdio>
#include <initializer_list>

int main() {
    int v[] = {1, 2, 3};
    for (int x : v) {
        x *= 5;
    }
    for (auto& x : v) {
        x *= 2;
    }
    for (const auto& x : v) {
        printf("%d\n", x);
    }
    for (int x : {7, 8}) {
        printf("%d\n", x);
    }
    return 0;
}
