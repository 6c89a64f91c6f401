// An index sequence expands a pattern into a list.
#include <cstddef>
#include <cstdio>
#include <utility>

template <size_t... I>
void reversed(const int* v, std::index_sequence<I...>) {
    int out[] = {v[sizeof...(I) - 1 - I]...};
    for (int x : out) {
        printf("%d\n", x);
    }
}

int main() {
    int v[] = {1, 2, 3, 4};
    reversed(v, std::make_index_sequence<3>{});
    return 0;
}
