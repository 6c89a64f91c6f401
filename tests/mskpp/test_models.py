"""msKPP scripts. Expected cycles are those that the vendor's tool reports."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest

import ascendc_emu
from ascendc_emu import mskpp
from ascendc_emu.mskpp import Chip, Core, Tensor, VecScope, mmad, set_flag, vadd, vcadd, vexp, wait_flag
from tests.timing.support import checked_slices


@pytest.fixture
def chip(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    chip = Chip("Ascend910B1")
    chip.enable_trace()
    chip.enable_metrics()
    return chip


def rows(chip, title):
    with Path(chip.output_dir, f"{title}_statistic.csv").open(newline="") as file:
        return {row[title]: row for row in csv.DictReader(file)}


def slices(chip):
    return checked_slices(Path(chip.output_dir, "trace.json"), slack=1)


def ready(dtype="FP16", size=256):
    return Tensor("UB", dtype, [size], "ND", is_inited=True)


def loaded(memory, source):
    tensor = Tensor(memory)
    tensor.load(source)
    return tensor


def test_a_tiled_product(chip):
    with chip:
        for _ in range(5):
            a, b = (loaded("L1", Tensor("GM", "FP16", size, "ND")) for size in ([32, 48], [48, 16]))
            (c,) = mmad(loaded("L0A", a), loaded("L0B", b), Tensor("L0C", "FP32", [32, 16], "NZ"), True)()
            loaded("GM", c)
    pipes = rows(chip, "Pipe")
    assert list(pipes) == ["Total", "PIPE-MTE2", "PIPE-MTE1", "PIPE-M", "PIPE-FIX"]
    assert float(pipes["Total"]["Duration(us)"]) == pytest.approx(9738 / 1850, rel=0.02)
    assert list(pipes["PIPE-M"].values()) == ["PIPE-M", "0.0243", "45", "-", str(5 * 32 * 48 * 16)]
    assert len(json.loads(Path(chip.output_dir, "trace.json").read_text())["traceEvents"]) == 47
    assert c.is_valid()


def test_every_instruction_is_priced(chip):
    types = dict.fromkeys(["vand", "vor", "vnot", "vcopy", "vshl", "vshr", "vconv_deq", "vconv_vdeq"], "INT16")
    types |= dict.fromkeys(["vbrcb", "vreduce", "vreducev2", "vgather", "vgatherb"], "UINT16")
    others = {"reduce_num": 16, "broadcast_num": 2, "fill_shape": [512], "dtype": "INT8", "reserve_num": 8}
    names = [name for name in mskpp.__all__ if name.startswith(("v", "rv_"))]
    with chip:
        for name in names:
            build, dtype = getattr(mskpp, name), types.get(name, "FP16")
            operands = {"x": ready(dtype), "y": ready("UINT64" if name == "vmrgsort" else dtype), "z": Tensor("UB")}
            wanted = build.__code__.co_varnames[: build.__code__.co_argcount]
            build(**{key: value for key, value in (operands | others).items() if key in wanted})()
    found = rows(chip, "Instruction")
    assert len(names) == len(found) == 62
    assert [found[name]["Cycle"] for name in ("VTRANSPOSE", "VBITSORT", "VCADD")] == ["22", "16", "15"]
    assert found["VECTORDUP"]["Ops"] == "512"


def test_a_reduction_leaves_its_input_alone(chip):
    with chip:
        x = loaded("UB", Tensor("GM", "FP16", [64, 256], "ND"))
        (y,) = vcadd(x, Tensor("UB"), 128)()
    assert (x.size, y.size) == ([64, 256], [64, 2])
    assert [rows(chip, "Pipe")["Total"][each] for each in ("Size(B)", "Ops")] == ["32768", "16384"]


def test_readers_wait_for_a_reload_and_for_every_input(chip):
    with chip:
        source = Tensor("GM", "FP16", [4096], "ND")
        x = loaded("UB", source)
        x.load(source)
        vexp(x, Tensor("UB"))()
        vadd(ready(size=8192)[:4096], loaded("UB", source), Tensor("UB"))()
    events = slices(chip)
    loads, computations = ([each for each in events if each["pipe"] == pipe] for pipe in ("PIPE-MTE2", "PIPE-V"))
    assert [each["ts"] for each in computations] == pytest.approx([each["ts"] + each["dur"] for each in loads[1:]])


def test_flags_values_and_scopes_across_cores(chip):
    with chip:
        mailbox = Tensor("GM", "FP16", [256], "ND")
        with Core("late"):
            wait_flag("early_PIPE-V", "late_PIPE-V", 3)
            vexp(ready(), Tensor("UB"))()
            x = Tensor("UB")
            x.load(mailbox, expect_value=7)
            with VecScope("body"):
                loaded("UB", mskpp.rv_vadd(loaded("VEC", x), loaded("VEC", x), Tensor("VEC"))()[0])
        with Core("early"):
            (y,) = vexp(ready(), Tensor("UB"))()
            set_flag("early_PIPE-V", "late_PIPE-V", 3)
            mailbox.load(y, set_value=7)
    events = {(each["core"], each["pipe"], each["name"]): each for each in slices(chip)}
    assert events["late", "PIPE-V", "VEXP"]["ts"] == pytest.approx((8 + 1 + 1) / 1850)
    assert (
        events["late", "PIPE-MTE2", "MOV-GM_TO_UB"]["start"] >= events["early", "PIPE-MTE3", "MOV-UB_TO_GM"]["end"] - 1
    )
    assert [rows(chip, "Instruction")[name]["Cycle"] for name in ("VEXP", "RV_VLD", "RV_VADD")] == ["16", "2", "3"]


def test_measured_times_stand_beside_the_model(chip, tmp_path):
    (tmp_path / "summary.csv").write_bytes(b"\xef\xbb\xbfaiv_vec_time(us),aic_mac_time(us)\r\n0.5,N/A\r\n")
    chip.set_prof_summary_path("summary.csv")
    with chip:
        vexp(ready(), Tensor("UB"))()
    assert [row["ProfDuration(us)_0"] for row in rows(chip, "Pipe").values()] == ["-", "0.5"]


def test_a_stall_is_an_exception_that_names_the_line(chip):
    with pytest.raises(RuntimeError, match=r"test_models\.py:\d+: PIPE-V stalls at VEXP"), chip:
        vexp(Tensor("UB", "FP16", [16], "ND"), Tensor("UB"))()


FLAG = '("PIPE-V", "PIPE-MTE3", 1)'


@pytest.mark.parametrize(
    ("body", "code", "line"),
    [
        (["loaded = Tensor('UB').load(Tensor('GM', 'FP16', [16], 'ND'))"], None, None),
        ([f"set_flag{FLAG}"], "sync-leftover-flag", 3),
        (["pass", f"wait_flag{FLAG}"], "sync-wait-without-set", 4),
        ([f"set_flag{FLAG}", f"wait_flag{FLAG}", f"set_flag{FLAG}"], "sync-double-set", 5),
        (["wait_flag('PIPE-V', 'PIPE-V', 0)", "set_flag('PIPE-V', 'PIPE-V', 0)"], "sync-deadlock", 3),
        (["vexp(Tensor('UB', 'INT8', [16], 'ND', True), Tensor('UB'))()"], "param-range", 3),
    ],
)
def test_the_command_runs_scripts_and_names_their_faults(tmp_path, monkeypatch, body, code, line):
    lines = ["from mskpp import *", "with Chip('Ascend910B3'):", *(f"    {each}" for each in body)]
    (tmp_path / "model.py").write_text("\n".join(lines))
    monkeypatch.setenv("PYTHONPATH", str(Path(ascendc_emu.__file__).parents[1]))
    command = [sys.executable, "-m", "ascendc_emu", "model", "model.py", "--report", "report.json"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == (4 if code else 0)
    found = json.loads((tmp_path / "report.json").read_text())["diagnostics"]
    assert [(each["code"], each["line"]) for each in found] == [(code, line)] * bool(code)
