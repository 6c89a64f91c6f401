"""Compiles mutants of the example kernels and the language tests, looking for internal errors and hangs.

Most mutations keep the syntax, so that they reach the passes and code generation. A language test that still compiles
is also run, which tests the generated code. Run it for longer than the tests do with
`python -m tests.compiler.fuzz SECONDS [SEED] [PATH...]`. Each PATH is a source or an operator's folder to mutate instead.
"""

import io
import itertools
import linecache
import os
import random
import re
import shutil
import sys
import tempfile
import time
from collections import Counter
from functools import cache
from pathlib import Path

from ascendc_emu.diagnostics.source_text import read_text
from ascendc_emu.frontend.keywords import RESERVED
from ascendc_emu.jobs.job import Job
from ascendc_emu.jobs.run import check, run

ROOT = Path(__file__).parents[2]
KERNELS, PROGRAMS = sorted(ROOT.glob("kernels/*/*.asc")), sorted(ROOT.glob("tests/language/*/*.cpp"))
_TOKEN = re.compile(
    r'\s+|//[^\n]*|#include[^\n]*|\w[\w.]*(?<=\d)\w*|\w+|"[^"\n]*"|::|->|\.\.\.|&&|\|\||\+\+|--|[-+*/%&|^<>=!]=|.',
    re.DOTALL,
)

# A word may take the place of another of its family.
_FAMILIES = [
    "int unsigned long char bool float double half void auto uint8_t int64_t int* int& decltype(auto) decltype(nullptr)",
    "0 1 -1 2 64 255 1.5 0.5f 1e400 true nullptr 'c' \"s\" 4294967296 -2147483648 18446744073709551615u {} this",
    "+ - / % | ^ || == != <= >= += -= *= /= %= |=",
    "* & &&",
    "const volatile static constexpr inline extern typedef friend virtual explicit mutable __gm__ __ubuf__ __aicore__",
    "struct class union",
    "static_cast reinterpret_cast const_cast dynamic_cast",
    "return throw delete",
    "break continue",
    "if while switch",
    ". ->",
    "++ -- ! ~",
]
_FAMILY = {word: family.split() for family in _FAMILIES for word in family.split()}
_WORDS = [
    *_FAMILY,
    *"<>;:#?",
    *["...", "()", "[]", "[2]", "<>", "<int>", "template", "typename", "operator", "sizeof", "new", "using", "default"],
]
_WRAPPERS = [
    *[
        "(&@)",
        "(*@)",
        "(-@)",
        "(!@)",
        "(@++)",
        "(--@)",
        "@()",
        "@[0]",
        "@...",
        "{@}",
        "@{}",
        "(@,@)",
        "(@=@)",
        "(@?@:@)",
        "(@?:1)",
        "(void)@",
        "(char*)@",
        "(float)@",
    ],
    *[
        "sizeof(@)",
        "decltype(@)",
        "@<int>",
        "@::type",
        "@&",
        "@*",
        "[&]{return(@);}()",
        "[=]{return(@);}",
        "({@;})",
        "(throw(@))",
        "new(auto)(@)",
    ],
]
_DIRECTIVES = [
    *("#define @ $", "#define @(x) x ## $", "#define @(...) #__VA_ARGS__ __VA_OPT__($)", "#define @ @ $", "#undef @"),
    *("#if @ $ 1\n#endif", "#if defined $\n#else\n#endif", "#elif $", "#include $", "#include __FILE__", "#line $"),
    *("#pragma pack($)", "#pragma pack(push, $)", '#pragma pop_macro("@")', "_Pragma($)", "#define @($"),
]
_BRACKETS = {"(": ")", "[": "]", "{": "}"}


@cache
def _pieces(path):
    return [piece for piece in _TOKEN.findall(read_text(str(path))) if not piece.startswith("//")]


def _group(pieces, start):
    """The slice of the brackets that open here."""
    depths = itertools.accumulate((each in _BRACKETS) - (each in _BRACKETS.values()) for each in pieces[start:])
    return slice(start, start + 1 + next((at for at, depth in enumerate(depths) if depth == 0), 0))


def _is_operand(pieces, at):
    before = "".join(pieces[max(at - 2, 0) : at]).strip()
    after = "".join(pieces[at + 1 : at + 3]).strip()
    is_value = pieces[at][0].isalnum() and pieces[at] not in RESERVED
    return is_value and before.endswith((*"(,=+-/[{", "return")) and after.startswith((*"),;+-/]}.[",))


def _mutate(pieces, chance):
    """Brackets mostly stay balanced, since otherwise the compilation ends before the parser starts."""
    places = [at for at, piece in enumerate(pieces) if piece.strip() and piece not in "()[]{}"]
    names = [at for at in places if pieces[at].isidentifier() and pieces[at] not in RESERVED] or places
    at, name, kind = chance.choice(places), chance.choice(names), chance.randrange(20)
    if kind < 5:
        alike = [each for each in names if pieces[each][0].isupper() == pieces[name][0].isupper()]
        pieces[name] = pieces[chance.choice([each for each in alike if abs(each - name) < 150])]
    elif kind < 9:
        at = chance.choice([at for at in places if pieces[at] in _FAMILY or pieces[at][0].isdigit()] or places)
        pieces[at] = f" {chance.choice(_FAMILY.get(pieces[at], _FAMILY['0']))} "
    elif kind < 13:
        name = chance.choice([at for at in places if _is_operand(pieces, at)] or names)
        pieces[name] = chance.choice([*_WRAPPERS, *_FAMILY["0"]]).replace("@", pieces[name])
    elif kind < 15:
        opening = chance.choice("((({[")
        if starts := [at for at, piece in enumerate(pieces) if piece == opening]:
            target = chance.choice(starts)
            starts = [at for at in starts if pieces[at - 1].isspace() == pieces[target - 1].isspace()]
            other = pieces[_group(pieces, chance.choice(starts))]
            pieces[_group(pieces, target)] = chance.choice([[opening, _BRACKETS[opening]], other, other])
    elif kind < 18:
        lines = "".join(pieces).split("\n")
        whole = [at for at, line in enumerate(lines) if line.endswith(";") and line.count("(") == line.count(")")] or [
            0
        ]
        moved = lines[at := chance.choice(whole)]
        lines[at] = chance.choice(["", moved])
        lines.insert(chance.choice(whole), chance.choice(["", moved, moved]))
        pieces[:] = _TOKEN.findall("\n".join(lines))
    elif kind < 19:
        directive = (
            chance.choice(_DIRECTIVES).replace("@", pieces[name]).replace("$", chance.choice([pieces[at], *_WORDS]))
        )
        pieces.insert(chance.choice([0, at]), f"\n{directive}\n")
    else:
        word = chance.choice(_WORDS) if chance.random() < 0.98 else chance.choice("()[]{}'\"\\")
        pieces[at] = chance.choice(["", f" {word} ", f"{pieces[at]} {word} ", f" {word} {pieces[at]}"])


def _mutant(path, chance):
    pieces = _pieces(path)[:]
    for _ in range(chance.choice([1, 1, 1, 2, 2, 4])):
        _mutate(pieces, chance)
    return "".join(pieces)


def _lay_out(original, chance, folder):
    """Gives the path to compile. In an operator's folder, one file is mutated."""
    copy = folder / "mutant" / original.name
    shutil.rmtree(copy.parent, ignore_errors=True)
    copy.parent.mkdir()
    if original.is_file():
        copy.write_text(_mutant(original, chance), encoding="utf-8")
        return copy
    shutil.copytree(original, copy, ignore=shutil.ignore_patterns("tests", "examples", "docs"))
    sources = [each for side in ("host", "kernel") for each in sorted(original.glob(f"op_{side}/*.[ch]*"))]
    chosen = chance.choice([each for each in sources if len(_pieces(each)) > 50])
    (copy / chosen.relative_to(original)).write_text(_mutant(chosen, chance), encoding="utf-8")
    return copy


def trial(seed, folder, originals=()):
    """How far a mutant got, and the diagnostic that shows a fault of ascemu's, if there is one."""
    chance = random.Random(seed)
    runs = not originals and chance.random() < 0.7  # Other programs may write files.
    original = chance.choice(originals or (PROGRAMS if runs else KERNELS))
    job = {"paths": [str(_lay_out(original, chance, folder))], "include_folders": [str(original.parent)]}
    outcome = check(Job.of(**job, timeout=300))
    wrong = ["internal-error", "limit-timeout"]
    if runs and outcome.status == "ok":
        outcome = run(Job.of(**job, timeout=0.3), io.BytesIO())
        wrong.remove("limit-timeout")  # A mutant may well loop for ever.
    found = outcome.reporter.diagnostics
    stage = "syntax error" if any(each.code == "compile-syntax" for each in found) else outcome.status
    return stage, next((each for each in found if each.code in wrong), None)


def main(seconds, first="0", *paths):
    """The seconds are the processor's, so that a busy machine does as much."""
    stages, failures, originals = Counter(), 0, [Path(each).resolve() for each in paths]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ASCEMU_CACHE_DIR"] = folder  # Thousands of mutants would push everything else out of the user's.
        for seed in itertools.takewhile(lambda _: time.process_time() < float(seconds), itertools.count(int(first))):
            stage, found = trial(seed, Path(folder), originals)
            stages[stage] += 1
            if found:
                failures += 1
                line = linecache.getline(found.location.file, found.location.line)
                linecache.clearcache()
                print(f"seed {seed}: {found.message}\n    {line.strip()}", flush=True)
    print(f"{stages.total()} mutants: {', '.join(f'{count} {stage}' for stage, count in stages.most_common())}")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
