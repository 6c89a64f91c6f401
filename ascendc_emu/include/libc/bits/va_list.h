class [[native]] va_list {
public:
    va_list();
    void __start(...);
    template <class T> T __next();
};
namespace std { using ::va_list; }
