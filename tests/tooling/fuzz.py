"""Gives mutated compiler options, object records and shapes with letters to the commands that read them.

Run it for longer than the tests do with `python -m tests.tooling.fuzz SECONDS [SEED]`.
"""

import base64
import itertools
import json
import os
import random
import sys
import tempfile
import time
import zlib
from collections import Counter
from pathlib import Path

from ascendc_emu.files.kinds import RECORD_MARK
from tests.tooling.project import ascemu

_FILES = {
    "main.cpp": '#include "a.h"\nint main() { return VALUE; }\n',
    "a.h": "#define VALUE 0\n",
    "k.asc": "__global__ __vector__ void k(GM_ADDR x, uint32_t n) {}\n",
}
# No word names a path outside the current folder.
_OPTIONS = """-c -o -D -U -I -L -l -x -include -imacros -isystem -MD -MF -MT -shared -r -fsyntax-only -Wp, -Xclang -mllvm --npu-arch
    --npu-arch= --npu-soc= --cce-aicore-arch= --cce-auto-sync= -DGEN_ACLRT= --output= -l: -std= @ @ - -- -D -D""".split()  # noqa: SIM905
_VALUES = [
    *("", "", "main.cpp", "main.cpp", "k.asc", "a.h", "a.h/b", "out.o", "out", "options", "missing.o", ".", "asc"),
    *(
        "dav-3510",
        "dav-c220-vec",
        "off",
        "VALUE=1",
        "F(x)=x",
        "F(=",
        "1=",
        "=",
        "A B",
        "A=\n#error",
        'A="',
        "main=",
        "defined",
    ),
    *("算子", "\udcff", "'", "\\", "$(x)", "a" * 300),
]
_JSON = [
    None,
    True,
    0,
    -1,
    1.5,
    "",
    "x",
    "\0",
    "\ud800",
    [],
    [[]],
    ["x"],
    [["x"]],
    [1, 2],
    {},
    {"x": 1},
    {"x": "y"},
    "Operators",
]
_OPERANDS = [
    *"NNNM0128",
    "-1",
    "(N)",
    "n",
    "NM",
    "9" * 30,
    "1e3",
    "0x10",
    "07",
    "N,M",
    "min(N,2)",
    "max()",
    "max(N)",
    "2|N",
    "",
]
_BETWEEN = [*"xxx+-*/%,|", "//", "**", " ", ")", ":", ".."]
_BOUNDS = ["1..4", "0..", "..", "4..1", "0", "8../8", "1..9/0", "9" * 10, "-1..1", "", "1..2/9", "２..３"]


def _options(chance):
    def words():
        for _ in range(chance.randrange(5)):
            option, value = chance.choice(_OPTIONS), chance.choice(_VALUES)
            yield from chance.choice([[option + value], [option, value], [option], [value]])

    Path("options").write_bytes(os.fsencode(" ".join(words())))
    yield ["toolkit", "compile", "--", "main.cpp", *words()]


def _changed(value, chance):
    if isinstance(value, list | dict) and value and chance.random() < 0.85:
        at = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[at] = _changed(value[at], chance)
        if chance.random() < 0.05:
            del value[at]
        return value
    return chance.choice(_JSON)


def _records(chance):
    yield ["toolkit", "compile", "--", "main.cpp", "-DX=1", "-I.", "-include", "a.h", "-o", "program"]
    head, mark, line = Path("program").read_bytes().partition(RECORD_MARK)
    if chance.random() < 0.2:
        at = chance.randrange(len(line))
        line = line[:at] + chance.randbytes(chance.randrange(3)) + line[at + chance.choice([0, 1, 999]) :]
    else:
        fields = _changed(json.loads(zlib.decompress(base64.b64decode(line))), chance)
        line = base64.b64encode(zlib.compress(json.dumps(fields).encode()))
    Path("program").write_bytes(head + mark + line)
    Path("main.o").write_bytes(mark + line)
    yield chance.choice([["run", "--as-program", "program"], ["toolkit", "compile", "--", "main.o"]])


def _shapes(chance):
    def formula():
        parts = [(chance.choice(_BETWEEN), chance.choice(_OPERANDS)) for _ in range(chance.choice([1, 1, 2, 2, 3]))]
        return "".join(itertools.chain(*parts)).removeprefix(parts[0][0]) if chance.random() < 0.5 else "N"

    options = [
        "--in",
        f"x=random:float32:{formula()}",
        "--arg",
        f"n={formula()}",
        "--runs=1",
        "--seconds=0",
        "--jobs=1",
    ]
    more = [
        f"--blocks={formula()}",
        f"--tiling=t={formula()}",
        f"--out=x=::{formula()}",
        f"--size=N={chance.choice(_BOUNDS)}",
    ]
    yield ["hunt", "k.asc", *options, *chance.sample(more, chance.randrange(3))]


def trial(seed):
    """In the current folder. Gives the last exit code, and the command and what it printed if ascemu is at fault."""
    chance = random.Random(seed)
    for name, text in _FILES.items():
        Path(name).write_text(text)
    for words in chance.choice([_options, _records, _shapes])(chance):
        try:
            result = ascemu(*words)
        except Exception as error:
            return 70, f"{words!a}: {error!r}"
        if result.exit_code == 70:
            return 70, f"{words!a}: {result.stderr!a}"
    return result.exit_code, None


def main(seconds, first="0"):
    codes = Counter()
    with tempfile.TemporaryDirectory() as top:
        os.environ["ASCEMU_CACHE_DIR"] = top
        for seed in itertools.takewhile(lambda _: time.process_time() < float(seconds), itertools.count(int(first))):
            with tempfile.TemporaryDirectory() as folder:
                os.chdir(folder)
                code, fault = trial(seed)
                os.chdir(top)
            codes[code] += 1
            if fault:
                print(f"seed {seed}: {fault}", flush=True)
    print(f"{codes.total()} inputs: {', '.join(f'{count} exit {code}' for code, count in sorted(codes.items()))}")
    return int(70 in codes)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
