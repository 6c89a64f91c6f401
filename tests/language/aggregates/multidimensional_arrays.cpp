// Rows of an array are arrays themselves.
#include <cstdio>

int trace(int m[][3], int n) {
    int s = 0;
    for (int i = 0; i < n; ++i) {
        s += m[i][i];
    }
    return s;
}

int main() {
    int m[2][3] = {{1, 2, 3}, {4, 5}};
    int (*row)[3] = m;
    ++row;
    printf("%d\n", (*row)[1]);
    printf("%d\n", m[1][2]);
    printf("%d\n", trace(m, 2));
    printf("%zu\n", sizeof m);
    printf("%zu\n", sizeof m[0]);
    int cube[2][2][2] = {1, 2, 3, 4, 5, 6};
    printf("%d\n", cube[1][0][1]);
    return 0;
}
