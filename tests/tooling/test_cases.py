import numpy as np
import pytest
from junitparser import Error, Failure, JUnitXml

from tests.tooling.project import (
    ADD_LINE,
    DEFAULTS,
    DROPPED_TAIL,
    KERNELS,
    OFF_BY_ONE,
    RACE,
    REFERENCE,
    STORE_LINE,
    ascemu,
    write_project,
)


def results(output):
    lines = (line.split() for line in output.splitlines() if line.startswith(("PASSED", "FAILED", "ERROR")))
    return {title.partition("::")[2]: result for result, title in lines}


def test_failures_reach_junit_and_github(here):
    write_project(
        here,
        f'name = "good"\n{REFERENCE}',
        f'name = "slips"\nargs.flaw = {OFF_BY_ONE}\n{REFERENCE}',
        f'name = "<stops>&,\\u0001加"\nargs.flaw = {DROPPED_TAIL}\n{REFERENCE}',
        'name = "broken"\nexpect.golden.y = "missing.npy"',
    )
    result = ascemu("test", "-j", 2, "--junit", "out/junit.xml", "--github")
    assert result.exit_code == 2
    assert "1 passed, 2 failed, 1 error in" in result.output
    assert (
        f"::error file=twice.asc,line={STORE_LINE},col=5,title={here.name}%3A%3Aslips::y differs in 64 of 256 elements (25%25)%0A"
        in result.output
    )

    (suite,) = report = JUnitXml.fromfile("out/junit.xml")
    assert (report.tests, report.failures, report.errors) == (4, 2, 1)
    good, slips, stops, broken = suite
    assert (good.is_passed, good.system_out) == (True, "[AIV Block 0/4] doubled 256\n")
    assert stops.name == "<stops>&,?加"
    for case, block in ((slips, 2), (stops, 3)):
        assert isinstance(case.result[0], Failure)
        assert f"in block {block} at line {STORE_LINE}" in case.result[0].text
    assert isinstance(broken.result[0], Error)
    assert "--update" in broken.result[0].text
    assert ascemu("test", "-k", "SLIPS").exit_code == 1


def test_a_matrix_and_keywords(here):
    write_project(
        here, f'name = "m"\n{REFERENCE}matrix = [{{ blocks = [1, 2], shape = [[2, 32], 128] }}, {{ target = 3510 }}]'
    )
    names = ["m[blocks=1,shape=2x32]", "m[blocks=1,shape=128]", "m[blocks=2,shape=2x32]", "m[blocks=2,shape=128]"]
    assert results(ascemu("test").output) == dict.fromkeys([*names, "m[target=3510]"], "PASSED")
    assert ascemu("test", "--list", "-k", "blocks=2", "-k", "128").output == f"{here.name}::{names[3]}\n"


def test_a_case_refines_the_default_matrix(here):
    cases = 'name = "a"\nmatrix = [{ seed = 1 }, { seed = 2 }]', 'name = "b"\ntarget = 2201'
    text = "format = 1\ndefaults.matrix.target = [2201, 3510]\n" + "".join(f"[[case]]\n{each}\n" for each in cases)
    (here / "ascemu.toml").write_text(text)
    names = [f"a[target={target},seed={seed}]" for seed in (1, 2) for target in (2201, 3510)]
    assert ascemu("test", "--list").output.split() == [f"{here.name}::{name}" for name in [*names, "b"]]


def test_a_hint_about_an_option_names_its_key(here):
    write_project(here)
    (here / "ascemu.toml").write_text("format = 1\n[[case]]")
    assert "in ascemu.toml, write 'args' for --arg" in ascemu("test").output


def test_no_case_is_a_failure(here):
    assert ascemu("test").exit_code == 2
    write_project(here)
    assert "the file has no case" in ascemu("test").output
    write_project(here, "")
    result = ascemu("test", "-k", "nothing")
    assert (result.exit_code, "none of the 1 cases" in result.output) == (2, True)


def test_update_records_goldens_of_good_runs_only(here):
    write_project(
        here,
        'name = "good"\ninputs.x.values = 1.5\nexpect.golden.y = "golden/${size}.npy"',
        f'name = "races"\nargs.flaw = {RACE}\nexpect.golden.y = "golden/kept.bin"',
    )
    (here / "golden").mkdir()
    (here / "golden/kept.bin").write_bytes(bytes(1024))
    assert results(ascemu("test", "--update").output) == {"good": "PASSED", "races": "FAILED"}
    assert np.array_equal(np.load("golden/256.npy"), np.full(256, 3, np.float32))
    assert (here / "golden/kept.bin").read_bytes() == bytes(1024)
    assert sorted(each.name for each in (here / "golden").iterdir()) == ["256.npy", "kept.bin"]


def test_each_kind_of_expectation_passes_and_fails(here):
    race = f"args.flaw = {RACE}\nauto_sync = false\nexpect.diagnostic"
    pairs = {
        "stdout": ('expect.stdout = "[AIV Block 0/4] doubled 256"', 'expect.stdout = "doubled 256"'),
        "prints": ('expect.prints = "doubled ${size}"', 'expect.prints = ["doubled", "tripled"]'),
        "line": (f'{race} = {{ code = "race", line = {ADD_LINE} }}', f'{race} = {{ code = "race", line = 1 }}'),
        "code": (f'{race} = "race"', 'expect.diagnostic = "race"'),
        "status": (f'args.flaw = {RACE}\nexpect.status = "fault"', 'expect.status = "fault"'),
        "fraction": tuple(
            f"args.flaw = {DROPPED_TAIL}\nignore = ['uninit-output']\n{REFERENCE}expect.mismatches = {each}"
            for each in (0.04, 0.03)
        ),
        "verify": tuple(f'outputs.y = "y.bin"\nexpect.verify = "verify.py {each}"' for each in (1024, 5)),
        "exit": ('expect.verify = "exit.py 0"', 'expect.verify = "exit.py 1"'),
    }
    (here / "verify.py").write_text(
        "import os, sys\nif os.path.getsize('y.bin') != int(sys.argv[1]): print('[ERROR] size')"
    )
    (here / "exit.py").write_text("import sys\nsys.exit(int(sys.argv[1]))")
    cases = {
        f"{name}.{result}": text
        for name, pair in pairs.items()
        for result, text in zip(("PASSED", "FAILED"), pair, strict=True)
    }
    write_project(here, *(f'name = "{name}"\n{text}' for name, text in cases.items()))
    output = ascemu("test").output
    assert results(output) == {name: name.partition(".")[2] for name in cases}, output
    assert not (here / "y.bin").exists()


def test_a_program_takes_its_tensors_as_files(here):
    (here / "reference.py").write_text("def right(x): return abs(x)\ndef wrong(x): return x\n")
    (here / "input").mkdir()
    np.full(512, -2, np.float32).tofile("input/x.bin")
    made = 'inputs."input/x.bin" = {}\nexpect.reference = "reference.py:'
    (here / "ascemu.toml").write_text(f"""format = 1
defaults = {{ source = '{KERNELS / "files"}', dtype = "float32", shape = 512, outputs = ["output/y.bin"] }}
[[case]]\nname = "right"\n{made}right"
[[case]]\nname = "wrong"\n{made}wrong"
[[case]]\nname = "copied"\ncopy = "input"\nexpect.golden."output/y.bin" = "y.npy"
[[case]]\nname = "starved"
""")
    output = ascemu("test", "--update").output
    assert results(output) == {"right": "PASSED", "wrong": "FAILED", "copied": "PASSED", "starved": "FAILED"}, output
    assert np.array_equal(np.load("y.npy"), np.full(512, 2, np.float32))


@pytest.mark.parametrize(
    ("case", "words"),
    [
        (
            "block = 2",
            ["ascemu.toml:9:", "unknown key 'block'", "did you mean 'blocks'?", "allowed here: name, source"],
        ),
        ("expect.rtl = 1", ["'expect.rtl'", "allowed here: reference, golden"]),
        ("inputs.x.rnge = [0, 1]", ["'inputs.x.rnge'", "range, values, file, dtype, shape"]),
        ("shape = [4294967296, 4294967296]", ["'shape' takes at most 32 axes and"]),
        ('copy = "a\\u0000"', ["'copy' takes a string with no NUL"]),
        ("blocks = true", ["'blocks' takes a whole number from 1 to 65535, not True"]),
        ('dtype = "fp16"', ["'dtype' takes one of", "float16"]),
        ("inputs.x.range = [2, 1]", ["'inputs.x.range' takes [lowest, highest]"]),
        ('inputs.x = { dtype = "int8", range = [0, 999] }', ["'inputs.x' does not fit int8"]),
        ('inputs.x = { file = "x.npy", values = 1 }', ["both 'file' and 'values'"]),
        ("matrix.block = [1]", ["nothing uses 'matrix.block'"]),
        ("matrix.blocks = []", ["'matrix.blocks' has no values"]),
        ('kernel = "${type}"', ["unknown variable 'type'", "ctype"]),
        ('name = "a"\n[[case]]\nname = "a"', ["ascemu.toml:11:", "two cases are named 'a'"]),
        ("blocks = ", ["ascemu.toml:10:", "not valid TOML"]),
        ("target = 9999", ["9999", "2201"]),
        ('expect.reference = "reference.py:nope"', ["defines no function 'nope'"]),
        ('expect.reference = "bad.py:raises"', ["bad.py:2:", "ZeroDivisionError"]),
        ('expect.reference = "bad.py:wants"', ["takes 'w'", "length"]),
        ('expect.reference = "bad.py:forgets"', ["gives None for 'y'"]),
    ],
)
def test_mistakes_are_named(here, case, words):
    write_project(here, case)
    (here / "bad.py").write_text("def raises():\n    1 / 0\ndef wants(w): pass\ndef forgets(): pass")
    result = ascemu("test")
    assert result.exit_code == 2
    assert [word for word in words if word not in result.output] == [], result.output


@pytest.mark.parametrize(("line", "words"), [("", "does not say its format"), ("format = 2", "format 2 is not known")])
def test_the_format_is_checked(here, line, words):
    (here / "ascemu.toml").write_text(DEFAULTS.replace("format = 1", line) + "[[case]]")
    assert words in ascemu("test").output


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_file_saved_on_windows_reads_the_same(here, encoding):
    write_project(here)
    (here / "ascemu.toml").write_text(DEFAULTS + '[[case]]\nname = "加法"\n', encoding, newline="\r\n")
    assert ascemu("test", "--list").output == f"{here.name}::加法\n"


def test_new_writes_a_project_that_passes_and_overwrites_nothing(here):
    assert ascemu("new", "2nd try/int").exit_code == 0
    assert ascemu("test", "-k", "3510,dtype=float16,shape=1000").exit_code == 0
    (here / "2nd try/int/reference.py").write_text("mine")
    assert ascemu("new", "2nd try/int").exit_code == 2
    assert (here / "2nd try/int/reference.py").read_text() == "mine"


def test_a_case_that_expects_an_error_is_not_cut_short(here, monkeypatch):
    monkeypatch.setattr("ascendc_emu.machine.giving_up.SECONDS", -1)
    write_project(here, f'blocks = 32\nargs.flaw = {RACE}\nexpect.diagnostic = "race"\n{REFERENCE}')
    result = ascemu("test")
    assert result.exit_code == 0, result.stdout
