import sys

import numpy as np

output, golden = (np.fromfile(path, np.float32) for path in sys.argv[1:3])
if not np.array_equal(output, golden):
    sys.exit("the output is not the golden one")
