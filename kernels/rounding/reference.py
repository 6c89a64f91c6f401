import numpy as np


def reference(x, mode):
    return {"RINT": np.rint(x), "ROUND": np.trunc(x + np.copysign(0.5, x)), "FLOOR": np.floor(x)}[mode]
