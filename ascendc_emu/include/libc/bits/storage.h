// The same place in a copy, in GM, of the constant table that the pointer leads into.
template <class T> constexpr T* __in_global_memory(T* place);
// It comes before each use of a thread_local variable.
void __use_thread_local(const char* name, unsigned long id);
