// Huawei's bounds-checked forms of the string functions.
#include <errno.h>
#include <stdio.h>
#include <string.h>

#define EOK 0
#define ERANGE_AND_RESET 162

inline errno_t memset_s(void* target, size_t room, int value, size_t count)
{
    if (room == 0 || !target) return room ? EINVAL : ERANGE;
    memset(target, value, count > room ? room : count);
    return count > room ? ERANGE_AND_RESET : EOK;
}
inline errno_t memcpy_s(void* target, size_t room, const void* source, size_t count)
{
    if (room == 0 || !target || !source) return room ? EINVAL : ERANGE;
    if (count > room) return memset_s(target, room, 0, count);
    memcpy(target, source, count);
    return EOK;
}
inline errno_t memmove_s(void* target, size_t room, const void* source, size_t count) { return memcpy_s(target, room, source, count); }
inline errno_t strcpy_s(char* target, size_t room, const char* source) { return memcpy_s(target, room, source, strlen(source) + 1); }
template <class... A> int sprintf_s(char* target, size_t room, const char* format, A... arguments)
{
    int length = snprintf(target, room, format, arguments...);
    return length < room ? length : (*target = 0, -1);
}
template <class... A> int snprintf_s(char* target, size_t room, size_t count, const char* format, A... arguments)
{
    int length = snprintf(target, count < room ? count + 1 : room, format, arguments...);
    return length <= count && length < room ? length : -1;
}
