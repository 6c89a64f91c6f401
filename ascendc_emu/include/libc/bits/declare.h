// Declares a function of the C library, both globally and in std.
#define __C_FUNCTION(result, name, ...) result name(__VA_ARGS__); namespace std { using ::name; }
