"""Time and memory at ten times the elements and at ten times the blocks, for the patterns of kernels/patterns.asc."""

import numpy as np

from benchmarks.harness import Row, kernel_time
from benchmarks.memory import peak_bytes

TILE = 128
MOST = 15
"""Ten times the work, with room for noise and for full garbage collections, which only a long run has. Quadratic growth gives 100."""
PATTERNS = {
    "tiled": "Tiles in a row",
    "interleaved": "Tiles in turn",
    "strided": "Bands of columns",
    "shuffled": "Shuffled tiles",
    "atomic": "Atomic adds",
    "scalar": "Scalar stores",
    "meeting": "SyncAll each tile",
}


def cost(pattern, blocks, tiles):
    """The seconds and the peak bytes of one launch, which is checked for its result and for false alarms."""
    x = (np.arange(tiles * TILE) % 7).astype(np.float32)
    options = {
        "kernel": pattern,
        "blocks": blocks,
        "defines": {"LENGTH": str(len(x))},
        "inputs": {"x": x, "total": np.zeros(TILE, np.float32)},
        "outputs": {"x": f":float32:{len(x)}", "total": f":float32:{TILE}"},
    }
    seconds, outcome = kernel_time("patterns.asc", 2, **options)
    assert not [each for each in outcome.reporter.diagnostics if each.severity != "note"], outcome.reporter.diagnostics
    if pattern == "atomic":
        assert np.array_equal(outcome.outputs["total"], (x + 1).reshape(-1, TILE).sum(0))
    else:
        assert np.array_equal(outcome.outputs["x"], x + 1)
    return seconds, peak_bytes("patterns.asc", **options)


def rows():
    for pattern, name in PATTERNS.items():
        few, tiles_each = (4, 25) if pattern == "meeting" else (100, 4)  # Only as many can meet as the chip has cores.
        steps = [
            ("elements", (4, 160), (4, 1600)),
            ("blocks", (few, few * tiles_each), (10 * few, 10 * few * tiles_each)),
        ]
        if pattern == "tiled":
            steps.append(("blocks", (400, 400), (4000, 4000)))
        for what, small, large in steps:
            (seconds, peak), (more_seconds, higher_peak) = cost(pattern, *small), cost(pattern, *large)
            work, baseline = f"{name}, {large[0]:,} blocks, {large[1]:,} tiles", f"a tenth of the {what}"
            yield Row(f"{work}: time", more_seconds, baseline, seconds, MOST)
            yield Row(f"{work}: memory", higher_peak, baseline, peak, MOST, "bytes")
