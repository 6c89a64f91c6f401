#pragma textual
#include "basic/assert.h"
