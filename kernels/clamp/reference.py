import numpy as np


def reference(x, low, high=np.inf):
    return np.clip(x, low, high).astype(x.dtype)
