// Tensors, buffers, synchronisation, system variables and debugging.
#include "basic/switches.h"
#include "basic/constants.h"
#include "basic/tensor.h"
#include "basic/pipe.h"
#include "basic/flags.h"
#include "basic/cross_core.h"
#include "basic/system.h"
#include "basic/workspace.h"
