// A comment is one space, and literals hold no comments.
#define A 1 // not part of A
#define B 2 /* spans
lines */ + 3
#define C/**/(x)
/* before */ # /* inside */ define D 4
A B C D left/**/right
"/* kept */" "// kept" '"' /* it's gone */ end
/*/ still a comment */ a / /* between */ b // /* opens nothing
last
