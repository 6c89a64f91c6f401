// Names of a dependent base are reached through this or a using declaration.
#include <cstdio>

int value() { return 1; }

template <typename T>
struct Base {
    T stored = 5;

    int value() { return 2; }
};

template <typename T>
struct Derived : Base<T> {
    using Base<T>::stored;

    void show() {
        printf("%d\n", value());
        printf("%d\n", this->value());
        printf("%d\n", stored);
    }
};

int main() {
    Derived<int>().show();
    return 0;
}
