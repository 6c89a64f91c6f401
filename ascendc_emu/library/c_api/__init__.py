"""The C API, which reaches the operations of the basic API through raw pointers."""
