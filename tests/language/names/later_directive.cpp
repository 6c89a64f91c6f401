// A using-directive does not reach back to the functions and templates before it.
#include <cstdio>

namespace base {
template <int N> int Get() { return N; }
int Plain(long) { return 1; }
}
namespace other {
template <int N> int Get() { return -N; }
int Plain(int) { return 2; }
}
namespace user {
using namespace base;
template <int N> int Call() { return Get<N>(); }
int Early() { return Plain(0); }
}
using namespace other;

int main() { printf("%d %d %d\n", user::Call<3>(), user::Early(), Get<4>() * Plain(0)); }
