"""The typed intermediate representation: C++ types, declarations and nodes, and their printer."""
