from pathlib import Path

import numpy as np

x = np.random.default_rng(0).normal(size=512).astype(np.float32)
for path, values in ((Path("input/x.bin"), x), (Path("output/golden.bin"), np.abs(x))):
    path.parent.mkdir(exist_ok=True)
    values.tofile(path)
