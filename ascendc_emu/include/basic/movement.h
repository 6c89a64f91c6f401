// Data movement.
#include "basic/movement/copy.h"
