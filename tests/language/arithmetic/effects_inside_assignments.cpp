// An operand that is skipped has no effect, and a compound assignment reads its target after its right operand.
#include <cstdio>

int total = 1;
int bump() { return total += 10; }

int main() {
    int count = 21, result[1];
    result[0] = (count % 2 && ++count > 20) || (count-- < 50);
    printf("%d %d\n", result[0], count);
    total += bump();
    printf("%d\n", total);
    return 0;
}
