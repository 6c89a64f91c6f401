// Plain C++ that g++ runs for one `t` after another, and a block for all of them at once.
struct Base { int first = 3; };
struct Other { short second[3] = {1, 2}; };
struct Both : Base, Other {
    float scale;
    int& counter;
    DEVICE Both(float scale, int& counter) : scale(scale), counter(counter) {}
    DEVICE int step(int by) { second[by % 3] += by; return ++counter + first; }
};
struct Pair { int a, b; };
union Bits { float number; uint32_t word; };
enum class Kind : uint8_t { LOW, HIGH = 200 };
constexpr int TABLE[] = {5, 7, 11, 13};

DEVICE Pair ordered(int x, int y) { if (x < y) return {x, y}; return {y, x}; }
DEVICE int& larger(int& x, int& y) { return x > y ? x : y; }
DEVICE int second_of(const Other& other, int at) { return other.second[at]; }
DEVICE int search(int t)
{
    for (int i = 2; i < 9; ++i) {
        if (i == 4) continue;
        int j = 0;
        do {
            if (i * j == t) return 100 * i + j;
            if (j > t % 7) break;
        } while (++j < 12);
    }
    return -1;
}
DEVICE int cases(int t)
{
    int sum = 0;
    for (int i = 0; i < 3; i++) {
        switch ((t + i) % 6) {
            case 0: sum += 1;
            case 1: sum += 10; break;
            default: sum *= 2;
            case 4: if (t & 1) continue; sum -= 3; break;
            case 5: if (t > 40) return -sum;
        }
        switch (t % 3) { case 1: sum++; }
    }
    return sum;
}

constexpr int RESULTS = 21;
DEVICE void compute(int t, int64_t* out)
{
    int n = t - 31, counter = t, local[5] = {1, 2}, x = t, y = 40 - t;
    *out++ = n / 7 * 1000 + n % 7 + (n ? 100 / n : 5) + n / -4;
    *out++ = (uint32_t)n * 0x9e3779b9u >> (t & 15);
    *out++ = (int8_t)(t * 9) + (uint16_t)n + (n >> 2) + ((int64_t)t << 40) + ~t + !t;
    *out++ = (int)(n * 1.37f) + (int64_t)(t / 3.0f * 1e10f) + (uint8_t)(t * 2.5f);
    *out++ = search(t);
    *out++ = cases(t);
    *out++ = (t % 2 && ++counter > 20) || (t % 3 == 0 && counter-- < 50);
    *out++ = counter;
    Both both(t * 0.5f, counter);
    *out++ = t % 4 ? both.step(t) : 0;
    *out++ = second_of(both, t % 3) + counter + (int)both.scale;
    Other sliced = both, assigned;
    assigned = both;
    const Other& either = t % 2 ? both : sliced;
    *out++ = sliced.second[1] + 10 * assigned.second[0] + 100 * either.second[2] + static_cast<const Both&>((Other&)both).first;
    for (int i = 0; i < t % 9; ++i) local[(i * t) % 5] += i;
    int total = 0;
    for (int each : local) total = total * 7 + each;
    *out++ = total;
    Pair pair = ordered(x, y);
    if (t % 5 == 0) pair = {pair.b, pair.a};
    *out++ = pair.a * 100 + pair.b;
    larger(x, y) -= 9;
    *out++ = x * 100 + y;
    Bits bits;
    bits.number = n;
    *out++ = bits.word;
    *out++ = TABLE[t % 4] + (int)(t & 8 ? Kind::HIGH : Kind::LOW);
    auto add = [&total, t](int more) { total += more * t; };
    if (t > 9) add(2);
    *out++ = total;
    int steps = 0;
    for (unsigned v = t + 1; v != 1; v = v & 1 ? 3 * v + 1 : v / 2) steps++;
    *out++ = steps;
    int* chosen = t % 2 ? local + 3 : nullptr;
    *out++ = chosen ? chosen - local + *chosen : -1;
    auto [low, high] = t & 2 ? ordered(n, 0) : pair;
    *out++ = high - low;
    uint8_t narrow = 250;
    narrow += t;
    *out++ = narrow++;
}
