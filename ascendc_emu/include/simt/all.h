// The SIMT API, which only 3510 has.
#if __ASCEMU_ARCH__ == 3510
#include "basic/debug.h"
#include "basic/scalar.h"
#include "basic/switches.h"
#include "simt/atomics.h"
#include "simt/conversions.h"
#include "simt/halves.h"
#include "simt/integers.h"
#include "simt/math.h"
#include "simt/memory.h"
#include "simt/namespaced.h"
#include "simt/warp.h"
#endif
