import os
import shutil

import pytest

# Tests run side by side, and none has a product large enough to gain from threads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(scope="session")
def gxx():
    """The independent source of expected values."""
    found = shutil.which("g++")
    if found is None:
        pytest.skip("g++ is not installed")
    return found
