// The real vector keeps its first N elements inside itself, which changes only its speed.
#include <vector>

namespace op {
template <class T, size_t N = 8> class FVector : public std::vector<T> {
public:
    using std::vector<T>::vector;
    FVector() {}
};
}
