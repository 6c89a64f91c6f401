import numpy as np


def reference(x):
    return np.bincount(x, minlength=256).astype(np.uint32)
