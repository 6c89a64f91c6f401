"""A whole `ascemu run` of the matmul example against a process that only imports NumPy."""

import itertools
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

        edits = itertools.count(1)

        def run():
            _process("-m", "ascendc_emu", "run", source)

        def edit_and_run():
            # It changes the host's code and the kernel's, and not how much either has to do.
            text, number = EXAMPLE.read_text(), next(edits)
            for old, new in (("% 251", f"% {251 - number}"), ("cInL0, 1, ", f"cInL0, 1, {1024 * number} + ")):
                assert old in text
                text = text.replace(old, new)
            source.write_text(text)
            run()

        run()
        baseline = best_time(lambda: _process("-c", "import numpy"), 7)
        yield Row("A second run of the matmul example", best_time(run, 7), "python -c 'import numpy'", baseline, 3)
        yield Row("The same after an edit", best_time(edit_and_run, 7), "python -c 'import numpy'", baseline, 5)
