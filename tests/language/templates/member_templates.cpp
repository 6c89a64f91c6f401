// A dependent member template is named with the template keyword.
#include <cstdio>

template <int BYTES>
struct Buffer {
    template <typename T>
    int count() const;

    template <typename T>
    struct Typed {
        static constexpr int width = sizeof(T);
    };
};

template <int BYTES>
template <typename T>
int Buffer<BYTES>::count() const {
    return BYTES / sizeof(T);
}

template <typename B>
void show(B& b) {
    printf("%d\n", b.template count<float>());
    printf("%d\n", (&b)->template count<short>());
    printf("%d\n", B::template Typed<double>::width);
}

int main() {
    Buffer<64> b;
    show(b);
    return 0;
}
