// __LINE__ follows the use of a macro and the #line directive.
#define HERE __LINE__
#define SAME(x) x
__LINE__ HERE
/* two
   lines */ SAME(HERE)
#if __LINE__ == 7
seventh
#endif
#line 100 "renamed.cpp"
HERE __FILE__
HERE
