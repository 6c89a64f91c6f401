"""From the typed IR to Python source, with a table that leads each line back to the C++."""
