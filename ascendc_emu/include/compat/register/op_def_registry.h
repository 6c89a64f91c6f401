#include "operator/definition.h"
#include "operator/tiling_data.h"
