// Variable arguments keep their commas.
#define CALL(f, ...) f(__VA_ARGS__)
#define TEXT(...) #__VA_ARGS__
#define TAGGED(...) tag_##__VA_ARGS__
CALL(f, 1, (2, 3), 4); CALL(g, ); CALL(h);
TEXT(a,b ,  c); TEXT(); TAGGED(a, b);
