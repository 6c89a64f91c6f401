// Streams over the console, files and strings.
#include <string>

namespace std {
using streamsize = long;
using streamoff = long;
using streampos = long;

class [[native]] streambuf {
public:
    long pubseekoff(long offset, int whence, int which = 24);
    long pubseekpos(long position, int which = 24) { return pubseekoff(position, 0, which); }
    long sgetn(char* target, long count);
    long sputn(const char* source, long count);
};
using filebuf = streambuf;
using stringbuf = streambuf;

class [[native]] ios {
public:
    using openmode = int;
    using seekdir = int;
    using iostate = int;
    using fmtflags = int;
    enum : int { app = 1, ate = 2, binary = 4, in = 8, out = 16, trunc = 32, beg = 0, cur = 1, end = 2 };
    enum : int { goodbit = 0, badbit = 1, eofbit = 2, failbit = 4 };
    enum : int {
        boolalpha = 1, dec = 2, fixed = 4, hex = 8, internal = 16, left = 32, oct = 64, right = 128, scientific = 256,
        showbase = 512, showpoint = 1024, showpos = 2048, skipws = 4096, unitbuf = 8192, uppercase = 16384,
        adjustfield = 176, basefield = 74, floatfield = 260
    };

    static bool sync_with_stdio(bool = true) { return true; }
    streambuf* rdbuf() const;
    int rdstate() const;
    void clear(int state = 0);
    void setstate(int state) { clear(rdstate() | state); }
    bool good() const { return rdstate() == 0; }
    bool eof() const { return rdstate() & eofbit; }
    bool bad() const { return rdstate() & badbit; }
    bool fail() const { return rdstate() & (badbit | failbit); }
    bool operator!() const { return fail(); }
    explicit operator bool() const { return !fail(); }

    // With an argument, each sets the value and gives the old one.
    int flags(int value = -1);
    long width(long value = -1);
    long precision(long value = -1);
    char fill(int value = -1);
    int setf(int bits, int mask = 0) { return flags((flags() & ~mask) | bits); }
    void unsetf(int bits) { setf(0, bits); }

protected:
    void open_file(const string& path, int mode);
    void close_file();
    bool has_file() const;
    void open_text(const string& text);
    string text() const;
    void seek(long offset, int whence, int which);
    long tell(int which);
};
using ios_base = ios;

// What <iomanip> makes.
struct __setting { int which; int value; };

class [[native]] ostream : public ios {
public:
    explicit ostream(int descriptor);
    ostream& operator<<(bool value);
    ostream& operator<<(char value);
    ostream& operator<<(signed char value);
    ostream& operator<<(unsigned char value);
    ostream& operator<<(short value);
    ostream& operator<<(int value);
    ostream& operator<<(unsigned value);
    ostream& operator<<(long value);
    ostream& operator<<(unsigned long value);
    ostream& operator<<(long long value);
    ostream& operator<<(unsigned long long value);
    ostream& operator<<(float value);
    ostream& operator<<(double value);
    ostream& operator<<(long double value);
    ostream& operator<<(const char* value);
    ostream& operator<<(const unsigned char* value) { return *this << (const char*)value; }
    ostream& operator<<(const void* value);
    ostream& operator<<(const string& value);
    ostream& operator<<(streambuf* value);
    ostream& operator<<(ostream& (*manipulator)(ostream&)) { return manipulator(*this); }
    ostream& operator<<(ios& (*manipulator)(ios&)) { manipulator(*this); return *this; }
    ostream& operator<<(__setting setting)
    {
        setting.which == 0 ? width(setting.value) : setting.which == 1 ? precision(setting.value) : setting.which == 2 ? fill(setting.value) : setf(setting.value);
        return *this;
    }
    ostream& put(char character);
    ostream& write(const char* source, long count);
    ostream& flush();
    ostream& seekp(long offset, int whence = 0) { seek(offset, whence, out); return *this; }
    long tellp() { return tell(out); }
};

// Every stream can write here, so that those that do both need only one base.
class [[native]] istream : public ostream {
public:
    explicit istream(int descriptor);
    template <class T, enable_if_t<__is_number<T> || __is_same<T, string>, int> = 0> istream& operator>>(T& target);
    istream& operator>>(ios& (*manipulator)(ios&)) { manipulator(*this); return *this; }
    istream& operator>>(istream& (*manipulator)(istream&)) { return manipulator(*this); }
    istream& read(char* target, long count);
    long gcount() const;
    int peek();
    int get();
    istream& get(char& target) { int found = get(); if (found >= 0) target = found; return *this; }
    istream& ignore(long count = 1, int delimiter = -1);
    istream& seekg(long offset, int whence = 0) { seek(offset, whence, in); return *this; }
    long tellg() { return tell(in); }
};
using iostream = istream;
istream& getline(istream& stream, string& line, char delimiter = '\n');
istream& ws(istream& stream);
ostream& endl(ostream& stream);
inline ostream& flush(ostream& stream) { return stream.flush(); }

#define __FILE_STREAM(name, base, always, usual)                                       \
    class [[native]] name : public base {                                              \
    public:                                                                            \
        name();                                                                        \
        explicit name(const string& path, int mode = usual, int also = always); \
        ~name() { if (is_open()) close(); }                                            \
        void open(const string& path, int mode = usual) { open_file(path, mode | always); } \
        void close() { close_file(); }                                                 \
        bool is_open() const { return has_file(); }                                    \
    };
__FILE_STREAM(ifstream, istream, 8, 8)
__FILE_STREAM(ofstream, ostream, 16, 16)
__FILE_STREAM(fstream, istream, 0, 24)
#undef __FILE_STREAM

#define __TEXT_STREAM(name, base)                                                  \
    class [[native]] name : public base {                                          \
    public:                                                                        \
        name();                                                                    \
        explicit name(const string& text, int mode = 0);                           \
        string str() const { return text(); }                                      \
        void str(const string& text) { open_text(text); }                          \
    };
__TEXT_STREAM(istringstream, istream)
__TEXT_STREAM(ostringstream, ostream)
__TEXT_STREAM(stringstream, istream)
#undef __TEXT_STREAM

#define __FLAG(name, bits, mask) inline ios& name(ios& stream) { stream.setf(bits, mask); return stream; }
#define __SWITCH(name) __FLAG(name, ios::name, 0) __FLAG(no##name, 0, ios::name)
__SWITCH(boolalpha) __SWITCH(showbase) __SWITCH(showpoint) __SWITCH(showpos) __SWITCH(uppercase) __SWITCH(skipws) __SWITCH(unitbuf)
__FLAG(dec, ios::dec, ios::basefield) __FLAG(hex, ios::hex, ios::basefield) __FLAG(oct, ios::oct, ios::basefield)
__FLAG(left, ios::left, ios::adjustfield) __FLAG(right, ios::right, ios::adjustfield) __FLAG(internal, ios::internal, ios::adjustfield)
__FLAG(fixed, ios::fixed, ios::floatfield) __FLAG(scientific, ios::scientific, ios::floatfield) __FLAG(defaultfloat, 0, ios::floatfield)
#undef __FLAG
#undef __SWITCH

inline __setting setw(int width) { return {0, width < 0 ? 0 : width}; }
inline __setting setprecision(int digits) { return {1, digits < 0 ? 6 : digits}; }
inline __setting setfill(char filler) { return {2, (unsigned char)filler}; }
inline __setting setiosflags(int flags) { return {3, flags}; }

inline istream cin = istream(0);
inline ostream cout = ostream(1);
inline ostream cerr = ostream(2);
inline ostream clog = ostream(2);
}
