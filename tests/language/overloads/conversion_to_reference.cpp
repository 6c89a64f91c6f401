// Built-in operators change the number that a conversion function refers to.
#include <cstdio>

struct Cell {
    int value;
    operator int&() {
        puts("converted");
        return value;
    }
};

int main() {
    Cell cell{1};
    cell += 2;
    ++cell;
    int before = cell--;
    printf("%d %d\n", before, cell.value);
}
