// Vector computation on tensors in the UB.
#include "basic/vector/elementwise.h"
