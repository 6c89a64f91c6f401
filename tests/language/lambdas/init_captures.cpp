// An init capture declares a new member.
#include <cstdio>

int main() {
    int n = 4;
    auto f = [n = n * 2, &original = n](int k) {
        original += k;
        return n;
    };
    printf("%d\n", f(1));
    printf("%d\n", f(2));
    printf("%d\n", n);
    int v[2] = {1, 2};
    auto last = [v] { return v[1]; };
    v[1] = 9;
    printf("%d\n", last());
    return 0;
}
