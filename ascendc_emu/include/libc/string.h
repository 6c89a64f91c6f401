#include <bits/declare.h>

__C_FUNCTION(void*, memcpy, void* target, const void* source, size_t count)
__C_FUNCTION(void*, memmove, void* target, const void* source, size_t count)
__C_FUNCTION(void*, memset, void* target, int value, size_t count)
__C_FUNCTION(int, memcmp, const void* left, const void* right, size_t count)
__C_FUNCTION(void*, memchr, const void* source, int value, size_t count)
__C_FUNCTION(size_t, strlen, const char* text)
__C_FUNCTION(int, strcmp, const char* left, const char* right)
__C_FUNCTION(int, strncmp, const char* left, const char* right, size_t count)
__C_FUNCTION(char*, strcpy, char* target, const char* source)
__C_FUNCTION(char*, strncpy, char* target, const char* source, size_t count)
__C_FUNCTION(char*, strcat, char* target, const char* source)
__C_FUNCTION(char*, strncat, char* target, const char* source, size_t count)
__C_FUNCTION(char*, strchr, const char* text, int character)
__C_FUNCTION(char*, strrchr, const char* text, int character)
__C_FUNCTION(char*, strstr, const char* text, const char* part)
__C_FUNCTION(char*, strerror, int number)
int strcasecmp(const char* left, const char* right);
char* strdup(const char* text);

#define __builtin_memcpy memcpy
#define __builtin_memset memset
