import numpy as np


def reference(x):
    return np.where(x > 0, x, x / 8)
