// For a function with a body in a header: the rules of its page that only the running program can break.
void __rule_broken(bool is_error, const char* code, const char* message, const char* hint = "");
// The macros make no call while the rule holds, so SIMT threads and register loops keep their short cuts.
#define __RULE(test, code, message) if (!(test)) __rule_broken(true, code, message)
// Breaking it is not known to change the result.
#define __ADVICE(test, code, message) if (!(test)) __rule_broken(false, code, message)

namespace ascemu {
// As __ADVICE, with a hint.
inline void expect(bool holds, const char* message, const char* hint, const char* code = "param-range")
{
    if (!holds) __rule_broken(false, code, message, hint);
}
// It stops the run as `unsupported`.
[[noreturn]] void not_modelled(const char* message, const char* hint = "");
}
