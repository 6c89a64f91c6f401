#include "operator/tiling_data.h"
#include "operator/types.h"
