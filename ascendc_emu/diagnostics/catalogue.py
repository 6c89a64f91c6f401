"""What each diagnostic code means, with a wrong and a right example. `codes/CODE.txt` holds one entry:

    The explanation, whose first line is a summary.
    options: --blocks 2        (if the example needs any)
    ---
     a line of both examples
    -a line of the wrong one only
    +a line of the right one only

An example with no kernel and no `main` is the body of a vector kernel that has the float tensors `x` and `y` in GM.
"""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("codes")

_HEAD = '#include "kernel_operator.h"\nusing namespace AscendC;\n\n'
_KERNEL = """__global__ __vector__ void demo(GM_ADDR input, GM_ADDR output)
{
    GlobalTensor<float> x, y;
    x.SetGlobalBuffer((__gm__ float*)input);
    y.SetGlobalBuffer((__gm__ float*)output);
"""


class Entry(NamedTuple):
    text: str
    options: str
    lines: list[str]
    """The whole example, each line with its mark."""

    def example(self, mark: str) -> str:
        """With `-` the wrong one, and with `+` the right one."""
        return "".join(line[1:] + "\n" for line in self.lines if line[:1] in ("", " ", mark))


def codes() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.txt"))


def read_entry(path: Path) -> Entry:
    head, _, example = path.read_text(encoding="utf-8").partition("\n---\n")
    text, _, options = head.partition("\noptions: ")
    lines = example.splitlines()
    if lines and not re.search(r"__global__|\bmain\b", example):
        lines = [*_in_both(_KERNEL), *(f"{line[:1]}    {line[1:]}".rstrip() for line in lines), " }"]
    if lines and "#include" not in example:
        lines = [*_in_both(_HEAD), *lines]
    return Entry(text.strip(), options.strip(), lines)


def _in_both(text: str) -> list[str]:
    return [f" {line}" for line in text.splitlines()]
