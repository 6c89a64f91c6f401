// The rounding divisions of the vendor's operator repositories, for host and kernel. Dividing by zero gives the dividend.
namespace Ops::Base {
template <class T> constexpr T FloorDiv(T x, T y) { return y == 0 ? x : x / y; }
template <class T> constexpr T CeilDiv(T x, T y) { return y == 0 ? x : x / y + (x % y != 0 && (x < 0) == (y < 0)); }
template <class T> constexpr T FloorAlign(T x, T unit) { return unit == 0 ? 0 : x / unit * unit; }
template <class T> constexpr T CeilAlign(T x, T unit) { return CeilDiv(x, unit) * unit; }
constexpr uint32_t GetUbBlockSize() { return 32; }
constexpr uint32_t GetVRegSize() { return 256; }
}
