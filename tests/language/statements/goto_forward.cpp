// A forward goto skips to clean-up code.
#include <cstdio>

int run(int failAt) {
    int code = 1;
    if (failAt == 0) {
        goto done;
    }
    puts("acquire");
    code = 2;
    if (failAt == 1) {
        goto release;
    }
    code = 0;
release:
    puts("release");
done:
    return code;
}

int main() {
    for (int i = 0; i < 3; ++i) {
        printf("%d\n", run(i));
    }
    return 0;
}
