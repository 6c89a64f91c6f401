"""Runs whole programs and single kernels: options, buffers, and the outcome."""
