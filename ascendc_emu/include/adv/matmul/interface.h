#pragma textual
// What `Matmul` and REGIST_MATMUL_OBJ mean depends on the user's ASCENDC_CUBE_ONLY, and on the kind of core.
#ifndef LIB_MATMUL_MATMUL_INTF_H
#define LIB_MATMUL_MATMUL_INTF_H
#include "kernel_operator.h"
#include "adv/matmul/client.h"

#if defined(ASCENDC_CUBE_ONLY) || (defined(__NPU_ARCH__) && !defined(__DAV_CUBE__) && !defined(__DAV_VEC__))
namespace AscendC {
template <__MATMUL_PARAMETERS> using Matmul = MatmulImpl<__MATMUL_ARGUMENTS>;
}
#ifdef __DAV_VEC__
#define REGIST_MATMUL_OBJ(tpipe, workspace, ...) return
#else
#define REGIST_MATMUL_OBJ(tpipe, workspace, ...) ((void)(tpipe), ::ascemu::register_matmuls(0, __VA_ARGS__))
#endif
#else
namespace AscendC {
template <__MATMUL_PARAMETERS> using Matmul = MatmulClient<__MATMUL_ARGUMENTS>;
}
#define REGIST_MATMUL_OBJ(tpipe, workspace, ...) \
    ::ascemu::MatmulService __matmul_service;    \
    if ((void)(tpipe), __matmul_service.Start(workspace, __VA_ARGS__)) return;
#endif

#define REGIST_CUBE_OBJ REGIST_MATMUL_OBJ
#define REGIST_MATMUL_OBJ_STATIC REGIST_MATMUL_OBJ
#endif
