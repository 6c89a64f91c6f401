"""Compiles mutants of the example kernels and the language tests, looking for internal errors and hangs.

Run it for longer than the tests do with `python -m tests.compiler.fuzz SECONDS [SEED]`.
"""

import itertools
import random
import re
import sys
import tempfile
import time
from pathlib import Path

from ascendc_emu.launch.options import Options
from ascendc_emu.launch.run import check

ROOT = Path(__file__).parents[2]
SEEDS = [sorted(ROOT.glob("kernels/*/*.asc")), sorted(ROOT.glob("tests/language/*/*.cpp"))]
_TOKEN = re.compile(r'\s+|\w+|"[^"\n]*"|::|.', re.DOTALL)
_WORDS = [
    *"<>*&,;:=.~#",
    "...",
    "::",
    "{}",
    "()",
    "[]",
    "0",
    "-1",
    "auto",
    "const",
    "template",
    "typename",
    "void",
    "this",
]
_WORDS += [
    "struct",
    "static",
    "constexpr",
    "operator",
    "sizeof",
    "new",
    "using",
    "enum",
    "return",
    '"s"',
    "nullptr",
    "1.5",
]


def mutant(chance):
    pieces = _TOKEN.findall(chance.choice(chance.choice(SEEDS)).read_text())
    # Brackets mostly stay, since an unbalanced one ends the compilation before the parser starts.
    places = [
        at for at, piece in enumerate(pieces) if piece.strip() and (piece not in "()[]{}" or chance.random() < 0.02)
    ]
    for at in chance.sample(places, chance.randint(1, 3)):
        other = chance.choice([pieces[chance.choice(places)], chance.choice(_WORDS)])
        pieces[at] = chance.choice(["", f" {other} ", f" {other} ", f"{pieces[at]} {other} "])
    return "".join(pieces)


def problem(source, path):
    path.write_text(source)
    found = check(Options(paths=[str(path)], timeout=20)).reporter.diagnostics
    return next((each for each in found if each.code in ("internal-error", "limit-timeout")), None)


if __name__ == "__main__":
    end, first = time.monotonic() + float(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0
    with tempfile.TemporaryDirectory() as folder:
        for seed in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count(first)):
            if found := problem(mutant(random.Random(seed)), Path(folder, "mutant.asc")):
                print(seed, found.location.line, found.message, flush=True)
    print(f"{seed - first + 1} mutants")
