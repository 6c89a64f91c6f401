// A reference argument may come from a call, and a member type deduces nothing.
#include <cstdio>

struct Config {
    int size;
};
constexpr Config small{1}, large{2};
constexpr const Config& pick(bool big) { return big ? large : small; }

template <const auto& config> struct Sized {
    static constexpr int size = config.size;
};

template <class T> struct Same {
    using type = T;
};
template <class T> int width(T*, typename Same<T>::type*) { return sizeof(T); }

int main() {
    short number = 0;
    printf("%d %d %d\n", Sized<pick(false)>::size, Sized<pick(true)>::size, width(&number, nullptr));
}
