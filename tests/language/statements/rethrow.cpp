// A base handler catches a derived error and rethrows the same object.
#include <cstdio>

struct Error {
    int code = 1;
};

struct RangeError : Error {
    int index = 9;
};

int main() {
    try {
        try {
            throw RangeError();
        } catch (Error& e) {
            e.code = 5;
            throw;
        }
    } catch (const RangeError& e) {
        printf("%d\n", e.code);
        printf("%d\n", e.index);
    }
    return 0;
}
