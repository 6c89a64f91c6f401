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
            times = f"{row.seconds * 1e3:.1f} ms / {row.baseline_seconds * 1e3:.1f} ms"
            print(
                f"{row.work:58} {ratio:8.3g} x {row.baseline:28} at most {row.most:<6.3g} {verdict:6} {times}",
                flush=True,
            )
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
