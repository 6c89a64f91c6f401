#pragma textual
#pragma once
// Hints about branches, for kernels and tiling code. A user may define them first.
#ifndef likely
#define likely(x) (!!(x))
#endif
#ifndef unlikely
#define unlikely(x) (!!(x))
#endif
