#pragma textual
#pragma once
// The macros of Ascend C that a user may define first, or that follow the user's switches.
#include "basic/assert.h"
#include "basic/likely.h"

#if !defined(ASSERT) && (defined(NDEBUG) || (defined(ASCENDC_DUMP) && ASCENDC_DUMP == 0))
#define ASSERT(...) ((void)0)
#elif !defined(ASSERT)
#define ASSERT(...) \
    (::__debug_only(static_cast<bool>((__VA_ARGS__))) ? void(0) : ::__assert_fail("(" #__VA_ARGS__ ")", __FILE__, __LINE__, __PRETTY_FUNCTION__))
#endif

#if defined(ASCENDC_DUMP) && ASCENDC_DUMP == 0 && defined(__NPU_DEVICE__)
#define printf __ascemu_silenced
#define PRINTF __ascemu_silenced
#define DumpTensor __ascemu_silenced
#define DumpAccChkPoint __ascemu_silenced
#define asc_dump __ascemu_silenced
#define asc_dump_gm __ascemu_silenced
#define asc_dump_ubuf __ascemu_silenced
#define asc_dump_l1buf __ascemu_silenced
#define asc_dump_cbuf __ascemu_silenced
#endif

#if (!defined(ASCENDC_TIME_STAMP_ON) || (defined(ASCENDC_DUMP) && ASCENDC_DUMP == 0)) && defined(__NPU_DEVICE__)
#define PrintTimeStamp __ascemu_silenced
#define asc_time_stamp __ascemu_silenced
#endif

#if defined(ASCENDC_CPU_DEBUG) && ASCENDC_CPU_DEBUG
#include "basic/types.h"
template <> constexpr bool AscendC::Internal::inCpuDebugger<void> = true;
#endif

#ifndef K_MAX_SHAPE_DIM
#define K_MAX_SHAPE_DIM 8
#endif
