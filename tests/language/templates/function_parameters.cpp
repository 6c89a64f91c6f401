// Functions and addresses can be template arguments.
#include <cstdio>

int total = 1;

int twice(int v) { return 2 * v; }

template <typename T>
T negate(T v) {
    return -v;
}

template <int (*F)(int), int* P>
void update() {
    *P = F(*P);
}

template <auto F, typename... A>
auto call(A... a) {
    return F(a...);
}

int main() {
    update<twice, &total>();
    printf("%d\n", total);
    printf("%.17g\n", call<negate<double>>(1.5));
    return 0;
}
