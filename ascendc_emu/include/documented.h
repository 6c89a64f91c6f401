// How a function that a shipped header defines reports a rule of its page that a call breaks.
namespace ascemu {
// A warning, unless `holds`.
void expect(bool holds, const char* message, const char* hint, const char* code = "param-range");
// It stops the run as `unsupported`.
[[noreturn]] void not_modelled(const char* message, const char* hint = "");
}
