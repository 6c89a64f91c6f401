// Members defined outside their class may rename its parameters.
#include <cstdio>

template <typename T, int N>
struct Stack {
    using Size = int;
    Stack();
    void push(T v);
    Size size() const;
    T items[N];
    Size used;
};

template <typename U, int K>
Stack<U, K>::Stack() : used(0) {}

template <typename U, int K>
void Stack<U, K>::push(U v) {
    items[used++ % K] = v;
}

template <typename T, int N>
typename Stack<T, N>::Size Stack<T, N>::size() const {
    return used;
}

int main() {
    Stack<float, 2> s;
    s.push(1);
    s.push(2.5f);
    printf("%d\n", s.size());
    printf("%.9g\n", s.items[1]);
    return 0;
}
