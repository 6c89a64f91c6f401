// The first handler whose type matches is chosen.
#include <cstdio>

void raise(int k) {
    if (k == 0) {
        throw 7;
    }
    if (k == 1) {
        throw 2.5;
    }
    if (k == 2) {
        throw "text";
    }
    throw 'c';
}

int main() {
    for (int k = 0; k < 4; ++k) {
        try {
            raise(k);
        } catch (int v) {
            printf("%d\n", v);
        } catch (double v) {
            printf("%.17g\n", v);
        } catch (const char* v) {
            printf("%s\n", v);
        } catch (...) {
            puts("other");
        }
    }
    return 0;
}
