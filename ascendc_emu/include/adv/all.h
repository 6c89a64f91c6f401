// The high-level API.
