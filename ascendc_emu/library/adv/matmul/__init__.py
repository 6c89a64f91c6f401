"""The high-level Matmul, as a functional model: a call loads its operands, multiplies them, and stores the result."""
