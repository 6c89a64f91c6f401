"""Drives the front end, the passes and code generation for a whole program, and caches the result."""
