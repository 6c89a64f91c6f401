// A thread runs to its end when it is started. That is one of the schedules that it may get, unless it has to wait.
#include <errno.h>
#include <stdlib.h>
#include <time.h>

typedef unsigned long pthread_t;
pthread_t __enter_thread();
void __leave_thread();
void __yield_thread();
[[noreturn]] void __wait_for_ever(const char* what);

struct pthread_attr_t {};
pthread_t pthread_self();
inline int pthread_equal(pthread_t a, pthread_t b) { return a == b; }
void __keep_thread_result(pthread_t thread, void* result);
void* __thread_result(pthread_t thread);
inline int pthread_create(pthread_t* thread, const pthread_attr_t*, void* (*start)(void*), void* argument)
{
    pthread_t own = *thread = __enter_thread();
    try { __keep_thread_result(own, start(argument)); } catch (...) { abort(); }
    __leave_thread();
    return 0;
}
inline int pthread_join(pthread_t thread, void** result) { if (result) *result = __thread_result(thread); return 0; }
inline int pthread_detach(pthread_t) { return 0; }
inline int sched_yield() { __yield_thread(); return 0; }

// `holders` is -1 for a writer, or the count of readers.
struct __lock { int holders; };
struct __lock_attributes {};
inline int __try_lock(__lock* lock, bool shared)
{
    if (lock->holders < 0 || (lock->holders && !shared)) return EBUSY;
    lock->holders += shared ? 1 : -1;
    return 0;
}
inline int __take_lock(__lock* lock, bool shared) { if (__try_lock(lock, shared)) __wait_for_ever("takes a lock that it holds"); return 0; }
#define __LOCK(kind)                                                                                          \
    typedef __lock pthread_##kind##_t;                                                                        \
    typedef __lock_attributes pthread_##kind##attr_t;                                                         \
    inline int pthread_##kind##_init(__lock* lock, const __lock_attributes*) { return lock->holders = 0; }    \
    inline int pthread_##kind##_destroy(__lock* lock) { return lock->holders ? EBUSY : 0; }                   \
    inline int pthread_##kind##_unlock(__lock* lock) { lock->holders = lock->holders > 0 ? lock->holders - 1 : 0; return 0; }
__LOCK(mutex)
__LOCK(rwlock)
#undef __LOCK
inline int pthread_mutex_lock(__lock* lock) { return __take_lock(lock, false); }
inline int pthread_mutex_trylock(__lock* lock) { return __try_lock(lock, false); }
inline int pthread_rwlock_wrlock(__lock* lock) { return __take_lock(lock, false); }
inline int pthread_rwlock_trywrlock(__lock* lock) { return __try_lock(lock, false); }
inline int pthread_rwlock_rdlock(__lock* lock) { return __take_lock(lock, true); }
inline int pthread_rwlock_tryrdlock(__lock* lock) { return __try_lock(lock, true); }
#define PTHREAD_MUTEX_INITIALIZER {0}
#define PTHREAD_RWLOCK_INITIALIZER {0}

typedef int pthread_once_t;
#define PTHREAD_ONCE_INIT 0
inline int pthread_once(pthread_once_t* done, void (*function)()) { if (!*done) *done = 1, function(); return 0; }
