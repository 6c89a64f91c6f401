// A proxy object turns assignment and reading into calls.
#include <cstdio>

struct Bit {
    unsigned& word;
    int at;

    void operator=(bool on) { word = (word & ~(1u << at)) | unsigned(on) << at; }

    operator bool() const { return word >> at & 1; }
};

struct Mask {
    unsigned word = 0;

    Bit operator[](int at) { return {word, at}; }
};

int main() {
    Mask m;
    m[1] = true;
    m[4] = true;
    m[1] = false;
    printf("%u\n", m.word);
    printf("%d\n", m[4] && !m[1]);
    return 0;
}
