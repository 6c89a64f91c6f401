"""The bodies of the headers in include/std/bits."""
