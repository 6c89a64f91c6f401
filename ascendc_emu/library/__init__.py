"""The Python bodies of what the shipped headers declare. `include/a/b.h` is bound by the module `library/a/b.py`."""
