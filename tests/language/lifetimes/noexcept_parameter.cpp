#include <cstdio>
void Quiet() noexcept {}
void Call(void (*function)() noexcept) { function(); throw 7; }
int main() { try { Call(Quiet); } catch (int thrown) { printf("%d\n", thrown); } }
