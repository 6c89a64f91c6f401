// Tokens that meet through expansion stay separate.
#define NEGATIVE -1
#define PLUS +
#define SAME(x) x
#define NOTHING
-NEGATIVE; a+PLUS b; SAME(x)SAME(y); <NOTHING<; SAME(1)SAME(2);
kernel<<<SAME(8), nullptr, stream>>>(x);
