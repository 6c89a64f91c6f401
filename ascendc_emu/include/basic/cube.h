// Matrix computation.
#include "basic/cube/load.h"
#include "basic/cube/windows.h"
#include "basic/cube/mmad.h"
#include "basic/cube/fixpipe.h"
#include "basic/cube/burst_fixpipe.h"
#include "basic/cube/image.h"
#include "basic/cube/first_windows.h"
#include "basic/cube/products.h"
#include "basic/cube/unzip.h"
#if __ASCEMU_ARCH__ == 3510
#include "basic/cube/bit_mode.h"
#endif
