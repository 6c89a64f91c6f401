// Tiling keys made of a kernel's template arguments ("Tiling模板编程"). As in the vendor's build, the declarations are
// read from the preprocessed source (launch/keys.py), and mean nothing to the compiler.
enum C_DataType {
    C_DT_FLOAT, C_DT_FLOAT16, C_DT_INT8, C_DT_INT32, C_DT_UINT8, C_DT_INT16 = 6, C_DT_UINT16, C_DT_UINT32, C_DT_INT64,
    C_DT_UINT64, C_DT_DOUBLE, C_DT_BOOL, C_DT_COMPLEX64 = 16, C_DT_COMPLEX128, C_DT_BF16 = 27, C_DT_UNDEFINED, C_DT_INT4,
    C_DT_COMPLEX32 = 33, C_DT_HIFLOAT8, C_DT_FLOAT8_E5M2, C_DT_FLOAT8_E4M3FN, C_DT_FLOAT8_E8M0, C_DT_FLOAT4_E2M1 = 40,
    C_DT_FLOAT4_E1M2
};
enum C_Format {
    C_FORMAT_NCHW, C_FORMAT_NHWC, C_FORMAT_ND, C_FORMAT_NC1HWC0, C_FORMAT_FRACTAL_Z, C_FORMAT_NDHWC = 27,
    C_FORMAT_FRACTAL_NZ = 29, C_FORMAT_NCDHW
};

#define ASCENDC_TPL_AIV_ONLY 0
#define ASCENDC_TPL_AIC_ONLY 1
#define ASCENDC_TPL_MIX_AIV_1_0 4
#define ASCENDC_TPL_MIX_AIC_1_0 5
#define ASCENDC_TPL_MIX_AIC_1_1 6
#define ASCENDC_TPL_MIX_AIC_1_2 7
#define ASCENDC_TPL_AICORE 8
#define ASCENDC_TPL_VECTORCORE 9
#define ASCENDC_TPL_MIX_AICORE 10
#define ASCENDC_TPL_MIX_VECTOR_CORE 11
#define ASCENDC_TPL_1_BW 1
#define ASCENDC_TPL_2_BW 2
#define ASCENDC_TPL_4_BW 4
#define ASCENDC_TPL_8_BW 8
#define ASCENDC_TPL_UI_RANGE 0
#define ASCENDC_TPL_UI_LIST 1
#define ASCENDC_TPL_UI_MIX 2
#define ASCENDC_TPL_INPUT(index) (100000000 + (index))
#define ASCENDC_TPL_OUTPUT(index) (900000000 + (index))

#define ASCENDC_TPL_ARGS_DECL(...)
#define ASCENDC_TPL_SEL(...)
#define GET_TPL_TILING_KEY(...) ::ascemu::template_key(__VA_ARGS__)
#define ASCENDC_TPL_SEL_PARAM(context, ...) do { (context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__)); } while (0)

constexpr uint64_t INVALID_TILING_KEY = ~0ull;

namespace ascemu {
template <class... Values> uint64_t template_key(Values... values);
}
