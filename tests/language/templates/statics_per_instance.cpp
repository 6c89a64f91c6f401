// Each instantiation has its own statics.
#include <cstdio>

template <typename T>
struct Registry {
    static int count;
};

template <typename T>
int Registry<T>::count = sizeof(T);

template <int N>
int next() {
    static int n = N;
    return n++;
}

int main() {
    Registry<int>::count += 10;
    printf("%d\n", Registry<int>::count);
    printf("%d\n", Registry<char>::count);
    printf("%d\n", next<5>());
    printf("%d\n", next<7>());
    printf("%d\n", next<2 + 3>());
    return 0;
}
