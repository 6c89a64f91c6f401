// What the compiler knows of SIMT with no #include ("扩展语法"), and the barriers.
#if __ASCEMU_ARCH__ == 3510
#include "simt/vectors.h"

struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    // Released kernels put wider integers in its braces.
    template <class X, class Y = unsigned, class Z = unsigned, class = decltype(X() % Y() % Z())>
    constexpr dim3(X x, Y y = 1, Z z = 1) : x(x), y(y), z(z) {}
};
namespace cce { using dim3 = ::dim3; }

dim3 __simt_variable(int number);
const dim3 threadIdx = __simt_variable(0);
const dim3 blockIdx = __simt_variable(1);
const dim3 blockDim = __simt_variable(2);
const dim3 gridDim = __simt_variable(3);
constexpr int32_t warpSize = 32;
#define LAUNCH_BOUND(threads) __launch_bounds__(threads)

// An argument as the function's own code takes it.
template <class T> struct __simt_argument { static T of(T value) { return value; } };
template <class T> struct __simt_argument<T&> {
    static auto of(T& value) { if constexpr (__is_class<T>) return value; else return &value; }
};
template <class Function, class... Args> void __simt_start(Function function, dim3 threads, Args... arguments);
template <class... Parameters, class... Args> void __simt_call(void (*function)(Parameters...), dim3 threads, Args&... args)
{
    __simt_start(function, threads, __simt_argument<Parameters>::of(args)...);
}
template <auto funcPtr, class... Args> void asc_vf_call(dim3 threadNums, Args&&... args) { __simt_call(funcPtr, threadNums, args...); }

[[meets]] void asc_syncthreads();
[[meets]] void asc_threadfence();
[[meets]] void asc_threadfence_block();
enum class __SimtSpace { stack, gm, ub, none };
__SimtSpace __simt_space(const void* pointer);
// False in the threads of an asc_vf_call.
bool __simt_is_allocated(const void* pointer);
bool __simt_is_kernel();

template <class T> using __simt_plain = __decay<__remove_address_space<T>>;
#endif
