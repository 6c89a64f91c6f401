// Chained shifts pick an overload for each operand.
#include <cstdio>

struct Log {
    Log& operator<<(int v) {
        printf("%d\n", v);
        return *this;
    }

    Log& operator<<(const char* s) {
        printf("%s\n", s);
        return *this;
    }

    Log& operator<<(Log& (*step)(Log&)) { return step(*this); }
};

Log& rule(Log& l) { return l << "--"; }

int main() {
    Log out;
    out << "sum" << 1 + 2 << rule << (1 << 4);
    return 0;
}
