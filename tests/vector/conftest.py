import numpy as np
import pytest

from tests.vector.bench import TARGETS, Bench


@pytest.fixture(autouse=True)
def quiet_overflow():
    with np.errstate(all="ignore"):
        yield


@pytest.fixture(params=TARGETS)
def bench(request, tmp_path):
    return Bench(tmp_path, request.param)


@pytest.fixture
def on_2201(tmp_path):
    return Bench(tmp_path, "2201")


@pytest.fixture
def on_3510(tmp_path):
    return Bench(tmp_path, "3510")
