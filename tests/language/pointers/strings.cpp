// String literals are arrays that end in a zero.
#include <cstdio>
#include <cstring>

int main() {
    char text[8] = "abc";
    const char* joined = "one"
                         "two";
    printf("%zu\n", sizeof("abc"));
    printf("%zu\n", strlen(joined));
    printf("%s\n", joined + 3);
    text[3] = 'd';
    printf("%s\n", text);
    printf("%d\n", text[7]);
    printf("%d\n", strcmp(text, "abcd") == 0);
    printf("%d\n", "xyz"[1]);
    printf("%s\n", R"(a\n"b")");
    return 0;
}
