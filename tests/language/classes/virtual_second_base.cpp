// An override reached through a second base sees the whole object.
#include <cstdio>

struct Reader {
    virtual int read() { return 0; }
};

struct Writer {
    virtual void write(int) {}
};

struct Cell : Reader, Writer {
    int v = 0;

    int read() override { return v; }

    void write(int n) override { v = n; }
};

int main() {
    Cell c;
    Writer& w = c;
    Reader& r = c;
    w.write(42);
    printf("%d\n", r.read());
    return 0;
}
