// Namespaces nest, reopen and take aliases.
#include <cstdio>

int level = 0;

namespace outer {
int level = 1;
}

namespace outer::inner {
int parent() { return level; }

int level = 2;

int own() { return level; }
} // namespace outer::inner
namespace deep = outer::inner;

int main() {
    printf("%d\n", deep::parent());
    printf("%d\n", deep::own());
    printf("%d\n", ::level);
    return 0;
}
