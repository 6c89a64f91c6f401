// An aggregate's bases are initialised before its members.
#include <cstdio>

struct Header {
    int kind, size;
};

struct Packet : Header {
    char name[4];
};

int main() {
    Packet a{{1, 2}, "ab"};
    Packet b{3, 4, "c"};
    printf("%d\n", a.size);
    printf("%s\n", a.name);
    printf("%d\n", b.kind);
    printf("%d\n", b.name[3]);
    return 0;
}
