#define __CHARACTER(name, result) inline int name(int c) { return result; } namespace std { using ::name; }
__CHARACTER(isdigit, c >= '0' && c <= '9')
__CHARACTER(islower, c >= 'a' && c <= 'z')
__CHARACTER(isupper, c >= 'A' && c <= 'Z')
__CHARACTER(isalpha, islower(c) || isupper(c))
__CHARACTER(isalnum, isalpha(c) || isdigit(c))
__CHARACTER(isxdigit, isdigit(c) || ((c | 32) >= 'a' && (c | 32) <= 'f'))
__CHARACTER(isspace, c == ' ' || (c >= '\t' && c <= '\r'))
__CHARACTER(isprint, c >= ' ' && c <= '~')
__CHARACTER(ispunct, isprint(c) && c != ' ' && !isalnum(c))
__CHARACTER(tolower, isupper(c) ? c + 32 : c)
__CHARACTER(toupper, islower(c) ? c - 32 : c)
#undef __CHARACTER
