// For a function with a body in a header: the rules of its page that only the running program can break.
void __rule_broken(bool is_error, const char* code, const char* message);
#define __RULE(test, code, message) if (!(test)) __rule_broken(true, code, message)
// Breaking it is not known to change the result.
#define __ADVICE(test, code, message) if (!(test)) __rule_broken(false, code, message)
