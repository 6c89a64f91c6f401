// A template parameter of value 0 is a number, not a null pointer.
#include <cstdio>

const char* pick(int*) { return "pointer"; }
const char* pick(long) { return "number"; }
const char* only(int*) { return "pointer"; }
const char* only(...) { return "other"; }

template <int N> void show() { printf("%s %s %s\n", pick(N), only(N), only(0)); }

int main() { show<0>(); }
