"""The cube unit: loading L0A and L0B, the matrix product, and Fixpipe."""
