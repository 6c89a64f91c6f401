// The host's names for the 16-bit floats.
namespace Ops::Base {
using fp16_t = ::half;
using bfloat16 = ::bfloat16_t;
}
