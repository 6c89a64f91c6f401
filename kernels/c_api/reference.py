import numpy as np


def reference(x, y):
    return np.maximum(x + y, 0)
