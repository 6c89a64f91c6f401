"""The high-level API. Each function is one or two vector instructions over NumPy."""
