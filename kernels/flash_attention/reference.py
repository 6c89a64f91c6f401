import numpy as np


def reference(q, k, v):
    q, k, v = (each.astype(np.float64) for each in (q, k, v))
    powers = np.exp(q @ k.transpose(0, 2, 1) / np.sqrt(q.shape[-1]))
    return powers / powers.sum(axis=-1, keepdims=True) @ v
