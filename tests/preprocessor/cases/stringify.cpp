// The # operator normalises spaces and escapes literals.
#define TEXT(x) #x
#define VALUE(x) TEXT(x)
#define SIZE 32
TEXT(SIZE); VALUE(SIZE); TEXT();
TEXT(  a   +b  ); TEXT(a/**/b);
TEXT("line\n" '\'' '"');
TEXT(one
     two);
VALUE(-SIZE+ SIZE); VALUE(TEXT(q));
