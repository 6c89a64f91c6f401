"""Compare estimated times with those that the vendor publishes for its best-practice examples.

    python benchmarks/calibration.py PATH/TO/asc-devkit [TEXT]

The path is your own checkout; TEXT selects rows. Prints the table of docs/timing.md.
"""

import itertools
import json
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLES = "examples/01_simd_cpp_api/05_best_practices"
SOURCES = {
    "add": "00_vector_compute/add_high_performance/add.asc",
    "matmul_basic_api": "01_matrix_compute/matmul_basic_api_high_performance/mmad.asc",
    "matmul": "01_matrix_compute/matmul_high_performance/matmul.asc",
    "gelu": "02_reg_compute/gelu_high_performance/gelu.asc",
    "matmul_gelu": "03_fusion_compute/matmul_gelu_high_performance/mmad_gelu.asc",
    "bank_conflict_nd2nz": "04_memory_access/bank_conflict_nd2nz/bank_conflict_nd2nz.asc",
    "data_copy": "04_memory_access/data_copy/data_copy.asc",
}
# The example, its variant, the architecture, its macros, and the task duration in us from its README.
TIMINGS = [
    ("add", "1 core", 2201, "SCENARIO=1", 6909.6),
    ("add", "all cores", 2201, "SCENARIO=2", 306.58),
    ("add", "double buffer", 2201, "SCENARIO=4", 264.02),
    ("add", "1 core", 3510, "SCENARIO=1", 8924.021),
    ("add", "double buffer", 3510, "SCENARIO=4", 247.665),
    ("matmul_basic_api", "scenario 1", 2201, "SCENARIO_NUM=1", 4121.16),
    ("matmul_basic_api", "scenario 1", 3510, "SCENARIO_NUM=1", 2572.047),
    ("matmul", "1 core", 2201, "SCENARIO_NUM=1", 249467.08),
    ("matmul", "1 core", 3510, "SCENARIO_NUM=1", 130560.475),
    ("matmul_gelu", "through GM", 2201, "SCENARIO_NUM=1", 4236.944),
    ("matmul_gelu", "L0C to UB", 3510, "SCENARIO_NUM=2", 2573.584),
    ("bank_conflict_nd2nz", "case 1", 2201, "SCENARIO=1", 151.42),
    ("gelu", "case 0", 3510, "SCENARIO_NUM=0", 351.525),
    ("data_copy", "to UB, 1x64", 2201, "SCENARIO_NUM=1 COPY_DST_UB", 564.84),
    ("data_copy", "to UB, 64x1024", 2201, "SCENARIO_NUM=3 COPY_DST_UB", 215.82),
    ("data_copy", "to UB, 1x64", 3510, "SCENARIO_NUM=1 COPY_DST_UB", 884.06),
    ("data_copy", "to L1, 64x256", 2201, "SCENARIO_NUM=2 COPY_DST_L1", 230.24),
    ("data_copy", "to L1, 64x256", 3510, "SCENARIO_NUM=2 COPY_DST_L1", 190.52),
]
INPUT_BYTES = 8192 * 8192 * 2


def estimate(source, arch, macros):
    """The microseconds, or why there are none. Values do not matter, so the input is a file of zeros."""
    defines = [f"-D{each}" for each in (*macros.split(), f"NPU_ARCH={arch}", f"ARCH_{arch}")]
    command = [sys.executable, "-m", "ascendc_emu", "run", source, f"--arch={arch}", *defines]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "input").mkdir()
        with (folder / "input/input.bin").open("wb") as file:
            file.truncate(INPUT_BYTES)
        subprocess.run([*command, "--timing-only", "--report=report.json"], cwd=folder, capture_output=True)
        report = json.loads((folder / "report.json").read_text())
    print(*report["summary"], sep="\n", file=sys.stderr)
    found = re.search(r"estimated time ([\d.]+) us", "\n".join(report["summary"]))
    return float(found[1]) if found else f"{report['status']}: {report['diagnostics'][0]['message']}"


def main(devkit="", text=""):
    if not (Path(devkit) / EXAMPLES).is_dir():
        sys.exit(f"give a checkout of asc-devkit; '{devkit}' has no {EXAMPLES}")
    print("| Example | Variant | Chip | Device, us | Estimate, us | Error |\n|---|---|---|---|---|---|")
    results = []
    for example, variant, arch, macros, measured in TIMINGS:
        label = f"| {example} | {variant} | {arch} |"
        if text in label:
            found = estimate(Path(devkit).resolve() / EXAMPLES / SOURCES[example], arch, macros)
            if isinstance(found, str):
                print(f"{label} {measured:.0f} | {found} | |", flush=True)
            else:
                print(f"{label} {measured:.0f} | {found:.0f} | {found / measured - 1:+.1%} |", flush=True)
                results.append((example, measured, found))
    errors = [abs(found / measured - 1) for _, measured, found in results]
    pairs = [(a, b) for a, b in itertools.permutations(results, 2) if a[0] == b[0] and a[1] > 1.2 * b[1]]
    if errors:
        print(f"\nMedian error of {len(errors)}: {statistics.median(errors):.1%}; largest: {max(errors):.1%}.")
        print(
            f"Pairs of variants over 20% apart that rank alike: {sum(a[2] > b[2] for a, b in pairs)} of {len(pairs)}."
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
