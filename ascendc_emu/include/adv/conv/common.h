// What the kernel's and the host's sides of the convolutions share.
#include "adv/conv/tiling_data.h"
#include "rules.h"

namespace ConvCommonApi {
enum class ConvFormat : uint32_t { ND, NCHW, NHWC, HWCN, DHWNC, DHWCN, NDHWC, NCDHW, NC1HWC0, NDC1HWC0, FRACTAL_Z_3D, MAX };
enum class ConvDtype : uint32_t { FLOAT16, FLOAT32, BF16, INT4, INT8, UINT8, INT32, INT64, UINT64, CONVDTYPEMAX };
}

namespace ConvCommonApi {
// The order of a kernel object's calls.
struct __Stage {
    void Init()
    {
        ::ascemu::expect(!has_begun, "Init of a convolution is called twice", "call it once, and the setters for each part", "param-missing");
        has_begun = true;
    }
    void Iterate(bool enPartialSum)
    {
        ::ascemu::expect(!enPartialSum, "enPartialSum of a convolution is reserved, and has no effect here", "leave it false");
        has_iterated = true;
    }
    void End() { ::ascemu::expect(has_iterated, "End of a convolution comes before it has iterated", "call End last", "param-missing"); }
    bool has_begun = false, has_iterated = false;
};
}
