// Functions, classes and single members can be specialised.
#include <cstdio>

template <typename T>
const char* name() {
    return "other";
}

template <>
const char* name<float>() {
    return "float";
}

template <typename T>
struct Traits {
    static int id() { return 0; }
};

template <>
struct Traits<int> {
    static int id() { return 1; }
};

template <>
int Traits<char>::id() {
    return 2;
}

int main() {
    printf("%s\n", name<int>());
    printf("%s\n", name<float>());
    printf("%d\n", Traits<long>::id());
    printf("%d\n", Traits<int>::id());
    printf("%d\n", Traits<char>::id());
    return 0;
}
