// Anonymous and inline namespaces show through to their parent.
#include <cstdio>

namespace {
int hidden = 3;
}

namespace lib {
namespace v1 {
int version() { return 1; }
} // namespace v1

inline namespace v2 {
int version() { return 2; }
} // namespace v2
} // namespace lib

int main() {
    printf("%d\n", hidden);
    printf("%d\n", lib::version());
    printf("%d\n", lib::v1::version());
    printf("%d\n", lib::v2::version());
    return 0;
}
