"""SIMT: a block's threads, and the functions that they call. `block.py` is the way in."""
