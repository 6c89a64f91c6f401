// Nested classes, static members and constrained member templates can be defined outside their class template.
#include <cstdio>
#include <type_traits>

template <class T>
struct Holder {
    struct Cell;
    static int count;
    template <class U = T, std::enable_if_t<sizeof(U) == 4, int> = 0>
    int kind();
    template <class U = T, std::enable_if_t<sizeof(U) != 4, int> = 0>
    int kind();
};

template <class T>
struct Holder<T>::Cell {
    T value;
};
template <class T>
int Holder<T>::count = sizeof(T);
template <class T>
template <class U, std::enable_if_t<sizeof(U) == 4, int>>
int Holder<T>::kind() { return 4; }
template <class T>
template <class U, std::enable_if_t<sizeof(U) != 4, int>>
int Holder<T>::kind() { return -1; }

int main() {
    printf("%d\n", Holder<int>::Cell{3}.value);
    printf("%d\n", Holder<short>::count);
    printf("%d\n", Holder<int>().kind());
    printf("%d\n", Holder<char>().kind());
    return 0;
}
