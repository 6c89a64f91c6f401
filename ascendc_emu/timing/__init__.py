"""Estimates of time: one scheduler and one set of writers, for emulated kernels and for msKPP scripts."""
