"""A whole `ascemu run` of the matmul example against a process that only imports NumPy."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import Row, best_time

EXAMPLE = Path(__file__).parent.parent / "kernels" / "matmul" / "matmul.asc"


def _process(*arguments):
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        source = Path(shutil.copy(EXAMPLE, folder))

        def run():
            _process("-m", "ascendc_emu", "run", source)

        def edit_and_run():
            source.write_text(source.read_text() + "// edited\n")
            run()

        run()
        baseline = best_time(lambda: _process("-c", "import numpy"), 7)
        yield Row("A second run of the matmul example", best_time(run, 7), "python -c 'import numpy'", baseline, 3)
        yield Row("The same after an edit", best_time(edit_and_run, 7), "python -c 'import numpy'", baseline, 5)
