// Virtual calls stay in the class under construction or destruction, whichever function makes them.
#include <cstdio>

struct Base;
int ask(Base& base);

struct Base {
    int early = ask(*this);

    Base(bool fail = false) {
        helper();
        if (fail) throw 1;
    }

    virtual ~Base() { helper(); }

    void helper() { printf("level %d\n", level()); }

    virtual int level() { return 1; }
};

int ask(Base& base) { return base.level(); }

struct Middle : Base {
    Middle(bool fail) : Base(fail) { [this] { helper(); }(); }

    ~Middle() override { printf("asked %d\n", ask(*this)); }

    int level() override { return 2; }
};

struct Last : Middle {
    int own = 3;

    Last(bool fail = false) : Middle(fail) { helper(); }

    int level() override { return own; }
};

Last global;

int main() {
    Base* made = new Last;
    printf("%d %d\n", made->early, made->level());
    delete made;
    try {
        Last failing(true);
    } catch (int) {
        puts("caught");
    }
    Base plain;
    printf("%d %d\n", plain.level(), ask(global));
}
