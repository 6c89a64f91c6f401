typedef long ssize_t;
typedef long off_t;
typedef long time_t;
typedef long clock_t;
typedef unsigned int mode_t;
typedef int pid_t;
typedef unsigned int uint;
typedef unsigned short ushort;
typedef unsigned long ulong;
