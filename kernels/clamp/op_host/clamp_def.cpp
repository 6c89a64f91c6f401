// y = min(max(x, low), high), in the style of the vendor's operator repositories: the host side is three files.
#include <cmath>
#include "register/op_def_registry.h"

namespace ops {
class Clamp : public OpDef {
public:
    explicit Clamp(const char* name) : OpDef(name)
    {
        Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT16, ge::DT_FLOAT, ge::DT_INT32}).FormatList({ge::FORMAT_ND});
        Output("y").ParamType(REQUIRED).Follow("x", FollowType::DTYPE).FormatList({ge::FORMAT_ND});
        Attr("low").AttrType(REQUIRED).Float();
        Attr("high").AttrType(OPTIONAL).Float(INFINITY);
        AICore().AddConfig("ascend910b").AddConfig("ascend950");
    }
};

OP_ADD(Clamp);
}
