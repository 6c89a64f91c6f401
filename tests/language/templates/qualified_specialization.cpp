// A specialization that is written outside its namespace sees that namespace, and the names where it stands.
#include <cstdio>

namespace inner {
struct Part { int value = 4; };
template <class T> struct Box { int Get() { return 0; } };
}
namespace other { struct Key {}; }
using namespace other;
template <> struct inner::Box<Key> { Part part; int Get() { return part.value; } };

int main() { printf("%d %d\n", inner::Box<Key>().Get(), inner::Box<int>().Get()); }
