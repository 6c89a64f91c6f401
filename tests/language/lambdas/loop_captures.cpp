// Each closure made in a loop keeps its own copy.
#include <cstdio>

auto make(int v) {
    return [v] { return v; };
}

int main() {
    decltype(make(0))* made[3];
    for (int i = 0; i < 3; ++i) {
        made[i] = new auto(make(i * i));
    }
    for (auto* f : made) {
        printf("%d\n", (*f)());
        delete f;
    }
    return 0;
}
