"""Arrays as the command line names them: `SOURCE[:DTYPE[:SHAPE]]`."""

from __future__ import annotations

import math
import os
import re
import zlib
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from ascendc_emu.diagnostics import LimitExceeded, Stop, UsageError
from ascendc_emu.launch.saving import replacing, saving
from ascendc_emu.machine import formats
from ascendc_emu.machine.device import MOST_GM_BYTES
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.formats import Format

_SHAPE = re.compile(r"\d+([x,]\d+){0,31}")


class Spec(NamedTuple):
    source: str
    format: Format | None = None
    shape: tuple[int, ...] | None = None


def parse(name: str, text: str) -> Spec:
    """A colon that is followed by a dot or a path separator belongs to the path."""
    source, *rest = re.split(r":(?=[^./\\]*$)", text)
    if source.lower().endswith((".npz", ".pt", ".pth")):
        raise UsageError(f"{name}: {source} is an archive, not one array", hint="use a .npy file, as from numpy.save")
    format = formats.lookup(rest[0]) if rest and rest[0] else None
    if len(rest) > 2 or (rest and rest[0] and format is None):
        known = ", ".join(each.numpy_name for each in formats.FORMATS)
        raise UsageError(f"{name}: '{':'.join(rest)}' is not DTYPE or DTYPE:SHAPE", hint=f"the dtypes are {known}")
    if len(rest) == 2 and not _SHAPE.fullmatch(rest[1].lower()):
        raise UsageError(f"{name}: '{rest[1]}' is not a shape", hint="write it like 8x2048")
    return Spec(source, format, tuple(map(int, re.findall(r"\d+", rest[1]))) if len(rest) == 2 else None)


def format_of(name: str, array: Array) -> Format:
    found = formats.lookup(array.dtype.name)
    if found is None:
        is_raw = array.dtype.kind == "V" and not array.dtype.names
        hint = "NumPy saves bfloat16 and float8 without their names: write FILE:bfloat16" * is_raw
        raise UsageError(f"{name}: the dtype {array.dtype} has no counterpart on the device", hint=hint)
    return found


def random_values(format: Format, count: int, seed: int | list[int]) -> Array:
    """Floats lie in [-1, 1) and integers in [0, 100)."""
    generator = np.random.default_rng(seed)
    if format.is_float and format.dtype.kind != "u":
        return generator.uniform(-1, 1, count).astype(format.dtype)
    return generator.integers(0, 2 if format.name == "bool" else 100, count).astype(format.dtype)


def load(name: str, source: Any, seed: int = 0) -> Array:
    """The array that an option names, in C order and native byte order. Raw bytes with no dtype are uint8."""
    if not isinstance(source, str):
        array = np.asarray(source)
        return np.asarray(array, array.dtype.newbyteorder("=") if array.dtype.kind != "V" else None, order="C")
    spec = parse(name, source)
    if spec.source not in ("zeros", "random"):
        return _shaped(name, _read(name, spec), spec)
    if spec.format is None or spec.shape is None:
        raise UsageError(
            f"{name}: '{spec.source}' needs a dtype and a shape", hint=f"as in {spec.source}:float16:8x2048"
        )
    if (size := math.prod(filter(None, spec.shape)) * spec.format.size) > MOST_GM_BYTES:
        raise LimitExceeded(f"{name}: cannot allocate {size} bytes of GM; the limit is {MOST_GM_BYTES >> 30} GiB")
    if spec.source == "zeros":
        return np.zeros(spec.shape, spec.format.dtype)
    return random_values(spec.format, math.prod(spec.shape), [seed, zlib.crc32(os.fsencode(name))]).reshape(spec.shape)


def _read_raw(name: str, spec: Spec, file: BinaryIO) -> Array:
    array: Array = np.fromfile(file, np.uint8) if file.seekable() else np.frombuffer(bytearray(file.read()), np.uint8)
    if array[: len(np.lib.format.MAGIC_PREFIX)].tobytes() == np.lib.format.MAGIC_PREFIX:
        raise UsageError(f"{name}: {spec.source} is a .npy file under another name", hint="end its name in .npy")
    if spec.format and array.size % spec.format.size:
        raise UsageError(f"{name}: {spec.source} has {array.size} bytes, which is not a whole number of {spec.format}")
    return array.view(spec.format.dtype) if spec.format else array


def _read(name: str, spec: Spec) -> Array:
    try:
        with open(spec.source, "rb") as file:
            if not _is_npy(spec.source):
                return _read_raw(name, spec, file)
            array = load(name, np.lib.format.read_array(file, allow_pickle=False))
    except OSError as error:
        raise UsageError(f"{name}: cannot read {spec.source or repr('')}: {error.strerror or error}") from None
    except Stop:
        raise
    except Exception as error:  # A damaged header raises errors of many kinds, from the tokeniser's to MemoryError.
        raise UsageError(f"{name}: {spec.source} is not a .npy file of numbers: {error}") from None
    if spec.format is None or array.dtype == spec.format.dtype:
        return array
    # NumPy has no bfloat16 or float8 of its own, so files hold them as raw or unsigned elements.
    if (
        array.dtype.kind in "Vu"
        and spec.format.is_float
        and array.itemsize == spec.format.size
        and spec.format.dtype.kind != "f"
    ):
        return array.view(spec.format.dtype)
    raise UsageError(f"{name}: {spec.source} holds {array.dtype}, not {spec.format.numpy_name}")


def _shaped(name: str, array: Array, spec: Spec) -> Array:
    if spec.shape is not None and math.prod(spec.shape) != array.size:
        shape = "x".join(map(str, spec.shape))
        raise UsageError(
            f"{name}: {spec.source} holds {array.size} elements, but the shape {shape} has {math.prod(spec.shape)}"
        )
    return array if spec.shape is None else array.reshape(spec.shape)


def says_dtype(name: str, source: Any) -> bool:
    """Only a raw file may not."""
    return not isinstance(source, str) or bool((spec := parse(name, source)).format) or _is_npy(spec.source)


def _is_npy(path: str) -> bool:
    return path.lower().endswith(".npy")


def described(format: Format, shape: tuple[int, ...]) -> str:
    return f"{format.numpy_name}:{'x'.join(map(str, shape))}" if shape else f"one {format.numpy_name}"


def load_golden(name: str, source: Any, format: Format | None = None) -> Array:
    """`format` is used for a file that names none: a raw one, or a .npy file of raw elements."""
    if says_dtype(name, source):
        array = load(name, source)
    else:
        spec = parse(name, source)
        if format is None:
            raise UsageError(f"{name}: the raw file {spec.source} needs a dtype", hint=f"as in {spec.source}:float16")
        array = _shaped(name, _read(name, spec._replace(format=format)), spec)
    if format and array.dtype == np.dtype(f"V{format.size}"):
        return array.view(format.dtype)
    if array.dtype.kind not in "biufc":
        format_of(name, array)
    return array


def load_like(path: str, golden: Array) -> Array | None:
    """A file that a program wrote, or None if it wrote none."""
    return _read(path, Spec(path, format_of(path, golden))) if os.path.isfile(path) else None


def save(path: str, array: Array) -> None:
    with saving(path), replacing(path) as name, open(name, "wb") as file:
        if _is_npy(path):
            np.save(file, array, allow_pickle=False)
        else:
            file.write(array.tobytes())
