// The place of a variable that is declared in a local memory. A size of 0 means the dynamic array.
template <class T> T* __placed(unsigned long id, unsigned long size);
