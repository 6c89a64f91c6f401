#include <cstdio>
struct Noisy { ~Noisy() { puts("object"); } } noisy;
__attribute__((constructor)) void Plain() { puts("plain"); }
__attribute__((constructor(200))) void Early() { puts("early"); }
__attribute__((destructor(200))) void Late() { puts("late"); }
__attribute__((destructor)) void First() { puts("first"); }
__attribute__((destructor)) void Second() { puts("second"); }
int main() { puts("main"); }
