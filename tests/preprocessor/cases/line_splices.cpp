// A backslash joins lines anywhere.
#define CHECK(x) \
    do {         \
        f(x);    \
    } while (0)
#def\
ine SI\
ZE 1\
6
CHECK(SIZE);
const char* s = "one \
two";
// This comment continues \
on this line.
a +\
= __LINE__;
