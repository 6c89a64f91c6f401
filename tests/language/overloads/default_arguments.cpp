// Default arguments are evaluated at each call.
#include <cstdio>

int ticket = 0;
int stamp(int scale, int id = ++ticket);

int stamp(int scale = 10, int id) { return scale * id; }

struct Params {
    int stride = 8;
};

int stride(const Params& p = {}) { return p.stride; }

int main() {
    printf("%d\n", stamp());
    printf("%d\n", stamp(100));
    printf("%d\n", stamp(1, 7));
    printf("%d\n", ticket);
    printf("%d\n", stride());
    printf("%d\n", stride({2}));
    return 0;
}
