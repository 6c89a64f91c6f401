// Data movement.
#include "basic/movement/atomics.h"
#include "basic/movement/copy.h"
#include "basic/movement/fill.h"
#include "basic/movement/fractals.h"
#include "basic/movement/loops.h"
#include "basic/movement/nddma.h"
#include "basic/movement/pad.h"
#include "basic/movement/slices.h"
