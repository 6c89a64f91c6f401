// What a tiling function logs ("ASC_CPU_LOG").
#include "operator/device_log.h"

#define ASC_CPU_LOG_ERROR(...) dlog_error(ASCENDCKERNEL, __VA_ARGS__)
#define ASC_CPU_LOG_WARNING(...) dlog_warn(__VA_ARGS__)
#define ASC_CPU_LOG_INFO(...) dlog_info(__VA_ARGS__)
#define ASC_CPU_LOG_DEBUG(...) dlog_debug(__VA_ARGS__)
