#include "operator/platform.h"
#include "operator/shape.h"
#include "operator/tiling_data.h"
#include "adv/tiling.h"
