// A pointer to a member function can be stored, passed as a template argument, and called on an object.
#include <cstdio>

class Stage {
public:
    int run() { return twice<&Stage::load>() + twice<&Stage::store>(); }
    int peek(int extra) const { return count + extra; }

private:
    template <int (Stage::*Step)(int)>
    int twice() {
        int first = (this->*Step)(1);
        return first + (this->*Step)(2);
    }
    int load(int n) { return count += n; }
    int store(int n) { return count *= n; }
    int count = 0;
};

int main() {
    using Reader = int (Stage::*)(int) const;
    Reader reader = &Stage::peek;
    Stage stage;
    printf("%d\n", stage.run());
    printf("%d\n", (stage.*reader)(10));
    return 0;
}
