"""Runs every benchmark module that has `rows()`, or those named as arguments, and prints the ratios."""

import importlib
import pkgutil
import sys
from pathlib import Path


def main(names):
    missed = 0
    for name in names or [each.name for each in pkgutil.iter_modules([str(Path(__file__).parent)])]:
        for row in getattr(importlib.import_module(f"benchmarks.{name}"), "rows", list)():
            ratio = row.seconds / row.baseline_seconds
            missed += ratio > row.most
            verdict = "ok" if ratio <= row.most else "MISSED"
            scale, unit = (1e3, "ms") if row.unit == "seconds" else (1 / 1024, "KiB")
            times = f"{row.seconds * scale:.1f} {unit} / {row.baseline_seconds * scale:.1f} {unit}"
            print(
                f"{row.work:58} {ratio:8.3g} x {row.baseline:28} at most {row.most:<6.3g} {verdict:6} {times}",
                flush=True,
            )
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
