// The toolkit's log and its error reports. On a device they go to files, not to the program's output. Here errors are
// kept, to explain a tiling function's failure, and the other levels are switched off, as they are by default.
#include <cstdarg>
#include <string>
#include <vector>

#define DLOG_DEBUG 0
#define DLOG_INFO 1
#define DLOG_WARN 2
#define DLOG_ERROR 3
#define DLOG_NULL 4
#define DLOG_EVENT 16
#define DEBUG_LOG_MASK 0x00010000U
#define SECURITY_LOG_MASK 0x00100000U
#define RUN_LOG_MASK 0x01000000U
#define STDOUT_LOG_MASK 0x10000000U
#define MSG_LENGTH 1024

enum { DLOG_TYPE_DEBUG, DLOG_TYPE_RUN };
// The modules that an operator logs as.
enum { SLOG = 0, APP = 33, ASCENDCL = 48, TBE = 57, TUNE = 60, OP = 63, ASCENDCKERNEL = 69 };

inline int32_t CheckLogLevel(int32_t, int32_t level) { return level == DLOG_ERROR; }
inline int32_t AlogCheckDebugLevel(uint32_t, int32_t level) { return level == DLOG_ERROR; }
inline int32_t dlog_getlevel(int32_t, int32_t* events)
{
    if (events) *events = 0;
    return DLOG_ERROR;
}
// Unit tests turn logging up. Only errors are printed all the same.
inline int32_t dlog_setlevel(int32_t, int32_t, int32_t) { return 0; }
void DlogRecord(int32_t module, int32_t level, const char* format, ...);
int32_t AlogRecord(uint32_t module, uint32_t kind, int32_t level, const char* format, ...);
inline void DlogFlush() {}

namespace ascemu {
void log_error(const char* format, ...);
inline void log_error(const std::string& text) { log_error("%s", text.c_str()); }
}

// The operands are compiled, but not evaluated.
#define __ASCEMU_UNUSED(...) (void)sizeof((__VA_ARGS__, 0))

#define Dlog(module, level, ...) do { if (CheckLogLevel(module, level)) DlogRecord(module, level, __VA_ARGS__); } while (0)
#define DlogSub(module, part, level, ...) Dlog(module, level, __VA_ARGS__)
#define dlog_error(module, ...) Dlog(module, DLOG_ERROR, __VA_ARGS__)
#define dlog_warn(...) __ASCEMU_UNUSED(__VA_ARGS__)
#define dlog_info(...) __ASCEMU_UNUSED(__VA_ARGS__)
#define dlog_debug(...) __ASCEMU_UNUSED(__VA_ARGS__)
#define dlog_event(...) __ASCEMU_UNUSED(__VA_ARGS__)

// A report repeats, for the caller of aclGetRecentErrMsg, what has just been logged.
#define REPORT_INNER_ERR_MSG(...) __ASCEMU_UNUSED(__VA_ARGS__)
#define REPORT_USER_DEFINED_ERR_MSG(...) __ASCEMU_UNUSED(__VA_ARGS__)
#define REPORT_PREDEFINED_ERR_MSG(...) __ASCEMU_UNUSED(__VA_ARGS__)
#define REPORT_INNER_ERROR(code, ...) ::ascemu::log_error(__VA_ARGS__)
#define REPORT_CALL_ERROR(code, ...) ::ascemu::log_error(__VA_ARGS__)
