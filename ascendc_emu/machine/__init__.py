"""The device: memories, cores, pipes, flags, the scheduler and number formats. It knows no C++."""
