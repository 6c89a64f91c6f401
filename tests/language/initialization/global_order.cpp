// Globals are initialised in order before main.
#include <cstdio>

int say(int v) {
    printf("%d\n", v);
    return v;
}

extern int second;
int first = say(1);
int second = say(first + 1);
int* where = &second;
int& alias = first;

int main() {
    puts("main");
    alias = 5;
    printf("%d\n", first + *where);
    return 0;
}
