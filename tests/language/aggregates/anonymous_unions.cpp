// Members of an anonymous union belong to the enclosing scope.
#include <cstddef>
#include <cstdio>

struct Value {
    bool isReal;

    union {
        int whole;
        double real;
    };
};

int main() {
    Value v{false, {3}};
    printf("%d\n", v.whole);
    v.real = 1.5;
    printf("%.17g\n", v.real);
    printf("%zu\n", offsetof(Value, whole));

    union {
        int a;
        char b;
    };

    a = 4;
    printf("%d\n", a);
    b = 'x';
    printf("%d\n", b);
    return 0;
}
