// Tensors, buffers, synchronisation, system variables and debugging.
#include "basic/tensor.h"
#include "basic/pipe.h"
#include "basic/flags.h"
#include "basic/system.h"
