// A template calls the lambda that it is given.
#include <cstdio>

template <typename F>
void forEachTile(int total, int tile, F&& body) {
    for (int at = 0; at < total; at += tile) {
        body(at, total - at < tile ? total - at : tile);
    }
}

int main() {
    int sum = 0;
    forEachTile(10, 4, [&sum](int at, int n) {
        printf("%d\n", at);
        sum += n;
    });
    printf("%d\n", sum);
    return 0;
}
