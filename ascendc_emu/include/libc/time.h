#include <sys/types.h>

#define CLOCKS_PER_SEC 1000000L
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1

// By the clock of that number.
long __nanoseconds(int clock);
struct timespec { time_t tv_sec; long tv_nsec; };
struct timeval { time_t tv_sec; long tv_usec; };
inline time_t time(time_t* result) { time_t now = __nanoseconds(0) / 1000000000; return result ? *result = now : now; }
inline clock_t clock() { return __nanoseconds(2) / 1000; }
inline double difftime(time_t end, time_t start) { return end - start; }
inline int clock_gettime(int id, timespec* result) { long now = __nanoseconds(id); *result = {now / 1000000000, now % 1000000000}; return 0; }
inline int gettimeofday(timeval* result, void*) { long now = __nanoseconds(0) / 1000; *result = {now / 1000000, now % 1000000}; return 0; }
namespace std {
using ::time_t;
using ::clock_t;
using ::time;
using ::clock;
using ::difftime;
}
