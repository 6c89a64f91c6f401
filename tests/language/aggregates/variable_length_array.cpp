// On the host, an array's bound may be a variable.
#include <cstdio>

int last_square(int count) {
    int squares[count] = {};
    for (int i = 0; i < count; ++i) {
        squares[i] = i * i;
    }
    return squares[count - 1];
}

int main() {
    printf("%d\n", last_square(4));
    printf("%d\n", last_square(9));
    return 0;
}
