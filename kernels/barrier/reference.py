import numpy as np


def reference(x):
    return np.roll(x, -1, axis=0)
