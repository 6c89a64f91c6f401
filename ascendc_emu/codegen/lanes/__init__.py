"""A second Python text for functions and loops, which runs many lanes at once as masked arrays.

A lane is a thread of a SIMT block, or a pass of a long loop. `runtime/lanes.py` is what the text runs on.
"""
