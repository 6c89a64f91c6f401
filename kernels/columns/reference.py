def reference(x):
    return x[:, 16:40]
