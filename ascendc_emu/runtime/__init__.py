"""What generated code calls: scalars, pointers, objects in memory, and the tables that lead back to the source."""
