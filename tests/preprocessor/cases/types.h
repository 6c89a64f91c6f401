// A list that is included once for each definition of ENTRY.
ENTRY(HALF, 2)
ENTRY(FLOAT, 4)
