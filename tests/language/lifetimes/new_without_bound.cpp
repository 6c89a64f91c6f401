// An array made by `new` takes its bound from its initialiser.
#include <cstdio>

struct Noisy {
    int id;
    Noisy(int id) : id(id) {}
    ~Noisy() { printf("end %d\n", id); }
};

int main() {
    int* numbers = new int[]{1, 2, 3};
    auto rows = new int[][2]{{1, 2}, {3, 4}};
    printf("%d %d\n", numbers[2], rows[1][0]);
    delete[] numbers;
    delete[] rows;
    delete[] new Noisy[]{1, 2};
}
