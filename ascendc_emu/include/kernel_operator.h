// Ascend C. Each header below gathers one family of the API.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>

#include "basic/resources.h"
#include "basic/movement.h"
#include "basic/vector.h"
#include "basic/cube.h"
#include "basic/cube/intrinsics.h"
#include "basic/internals.h"
#include "basic/tiling.h"
#include "reg/all.h"
#include "adv/all.h"
#include "simt/all.h"

#if __ASCEMU_ARCH__ == 3510
#include "reg/intrinsics.h"
#include "simt/intrinsics.h"
#define LAUNCH_BOUND(threads) __launch_bounds__(threads)
#endif
