// POSIX file calls.
#include <time.h>
#include <errno.h>
#include <sys/types.h>

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define F_OK 0
#define X_OK 1
#define W_OK 2
#define R_OK 4
#define O_RDONLY 0
#define O_WRONLY 01
#define O_RDWR 02
#define O_CREAT 0100
#define O_EXCL 0200
#define O_TRUNC 01000
#define O_APPEND 02000
#define O_CLOEXEC 02000000

#define S_IFMT 0170000
#define S_IFDIR 0040000
#define S_IFREG 0100000
#define S_IFLNK 0120000
#define S_ISLNK(mode) (((mode) & S_IFMT) == S_IFLNK)
#define S_ISDIR(mode) (((mode) & S_IFMT) == S_IFDIR)
#define S_ISREG(mode) (((mode) & S_IFMT) == S_IFREG)
#define S_IRWXU 0700
#define S_IRUSR 0400
#define S_IWUSR 0200
#define S_IXUSR 0100
#define S_IRWXG 070
#define S_IRGRP 040
#define S_IWGRP 020
#define S_IXGRP 010
#define S_IRWXO 07
#define S_IROTH 04
#define S_IWOTH 02
#define S_IXOTH 01
#define S_IREAD S_IRUSR
#define S_IWRITE S_IWUSR

struct stat {
    unsigned long st_dev;
    unsigned long st_ino;
    unsigned long st_nlink;
    mode_t st_mode;
    unsigned st_uid;
    unsigned st_gid;
    off_t st_size;
    time_t st_mtime;
};
int stat(const char* path, struct stat* result);
int lstat(const char* path, struct stat* result);
int fstat(int descriptor, struct stat* result);
int mkdir(const char* path, mode_t mode);
int chmod(const char* path, mode_t mode);
int rmdir(const char* path);
int unlink(const char* path);
int access(const char* path, int mode);
char* getcwd(char* target, size_t room);
inline char* get_current_dir_name() { return getcwd(nullptr, 0); }

int open(const char* path, int flags, mode_t mode = 0600);
int close(int descriptor);
int fsync(int descriptor);
ssize_t read(int descriptor, void* target, size_t count);
ssize_t write(int descriptor, const void* source, size_t count);
off_t lseek(int descriptor, off_t offset, int whence);

pid_t getpid();
inline pid_t gettid() { return getpid(); }
long syscall(long number, ...);
inline int isatty(int) { return 0; }
inline int usleep(unsigned microseconds) { __sleep(1000L * microseconds); return 0; }
inline unsigned sleep(unsigned seconds) { while (seconds--) usleep(1000000); return 0; }
