namespace AscendC {
int64_t GetBlockIdx();
int64_t GetBlockNum();
int64_t GetSubBlockIdx();
int64_t GetSubBlockNum();
int64_t GetTaskRatio();
void InitSocState();
using ::printf;
template <class... Args> void PRINTF(const char* format, Args... args) { printf(format, args...); }
}
