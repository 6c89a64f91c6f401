// A class with Init and Process steps and private helpers.
#include <cstdint>
#include <cstdio>

class Adder {
public:
    void Init(const float* in, float* out, uint32_t n) {
        src = in;
        dst = out;
        this->n = n;
    }

    void Process() {
        for (uint32_t i = 0; i < n; i++) {
            Compute(i);
        }
    }

private:
    inline void Compute(uint32_t i) { dst[i] = src[i] + BIAS; }

    static constexpr float BIAS = 0.5f;
    const float* src;
    float* dst;
    uint32_t n;
};

int main() {
    float in[4] = {1, 2, 3, 4}, out[4] = {};
    Adder op;
    op.Init(in + 2, out, 2);
    op.Process();
    for (float v : out) {
        printf("%.9g\n", v);
    }
    return 0;
}
