def reference(table, key):
    return table[key]
