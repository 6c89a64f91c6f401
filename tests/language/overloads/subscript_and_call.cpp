// Subscript gives an offset view and call gives an element.
#include <cstdint>
#include <cstdio>

struct View {
    float* data;

    View operator[](uint32_t at) const { return {data + at}; }

    float& operator()(uint32_t at) const { return data[at]; }
};

int main() {
    float store[8] = {};
    View v{store};
    v[2][1](1) = 2.5f;
    v(4) *= 2;
    printf("%.9g\n", store[4]);
    return 0;
}
