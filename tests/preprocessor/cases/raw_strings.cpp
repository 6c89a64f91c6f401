// Raw strings hide quotes, comments, splices and directives.
#define NAME wrong
#define SAME(x) x
#define TEXT(x) #x
R"(NAME "quoted" \n // kept)";
R"end(one )" two
#define INSIDE 1
three \
four)end";
SAME(u8R"(a, b))"); TEXT(R"(a\b)"); INSIDE __LINE__;
