"""Runs one case in a scratch folder, and judges it against its expectations."""

from __future__ import annotations

import contextlib
import difflib
import io
import os
import shutil
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ascendc_emu.diagnostics import Diagnostic, UsageError
from ascendc_emu.diagnostics.render import inert, render
from ascendc_emu.diagnostics.reporter import INTERRUPTED
from ascendc_emu.files import arrays
from ascendc_emu.files.ledger import Ledger
from ascendc_emu.jobs import coverage, reference
from ascendc_emu.jobs.job import Job
from ascendc_emu.jobs.run import run
from ascendc_emu.launch import attachments
from ascendc_emu.launch.attachments import Attachment
from ascendc_emu.launch.outcome import Outcome, interrupted_outcome
from ascendc_emu.machine.footprints import Array
from ascendc_emu.operators import project
from ascendc_emu.testing import FILE_NAME, scripts, tensors
from ascendc_emu.testing.cases import Case, as_text

DEFAULT_TIMEOUT = 300
_MOST_LINES = 40
_BROKEN = ("usage", "internal")
"""The categories that mean that a case could not be judged."""
_SAME_IN_OPTIONS = (
    "kernel",
    "target",
    "defines",
    "blocks",
    "threads",
    "tiling_key",
    "checks",
    "strict",
    "auto_sync",
    "max_errors",
    "seed",
)
_RENAMED_IN_OPTIONS = {"args": "scalars", "attrs": "attributes", "argv": "arguments", "ignore": "ignored"}
_KEY_OF_OPTION = {
    "--in": "inputs",
    "--out": "outputs",
    "--arg": "args",
    "--attr": "attrs",
    "--tiling": "tiling",
    "--kernel": "kernel",
    "-D": "defines",
}
_TOLERANCES = ("rtol", "atol", "mismatches", "equal_nan")


class Verdict(NamedTuple):
    case: Case
    problems: list[Diagnostic]
    """Why it failed. Each has a location: if no better one, that of the case."""
    warnings: list[Diagnostic]
    stdout: str
    seconds: float
    recorded: list[str]
    """The golden files that were written."""
    lines: Mapping[coverage.Line, int] | None = None
    is_skipped: bool = False

    @property
    def result(self) -> str:
        if any(each.code == INTERRUPTED for each in self.problems):
            return "interrupted"
        if any(each.category in _BROKEN for each in self.problems):
            return "error"
        return "failed" if self.problems else "skipped" if self.is_skipped else "passed"

    def explanation(self) -> str:
        text = "".join(map(render, [*self.problems, *self.warnings]))
        text += f"standard output:\n{_last_lines(self.stdout)}\n" if self.stdout and self.problems else ""
        return inert(text)


def run_case(case: Case, update: bool = False, watchers: Sequence[Attachment] = ()) -> Verdict:
    """With `update`, golden files are written instead of read, provided that all else is as expected."""
    started, trial, guard = time.perf_counter(), _Trial(case, update, watchers), Outcome()
    with guard.guarding(), _scratch_folder():
        trial.run()
    problems = trial.problems + guard.reporter.diagnostics
    for each in problems:
        each.location = each.location if each.location.file else case.location
        keys = [f"'{key}' for {option}" for option, key in _KEY_OF_OPTION.items() if f"{option} " in each.hint]
        each.hint += f"; in {FILE_NAME}, write {' and '.join(keys)}" * bool(keys)
    seconds = time.perf_counter() - started
    return Verdict(
        case, problems, trial.warnings, trial.stdout, seconds, trial.recorded, trial.coverage.counts, trial.skipped
    )


def run_interruptibly(case: Case, update: bool, watchers: Sequence[Attachment] = ()) -> Verdict:
    """As `run_case`, but Ctrl-C gives a verdict too."""
    started = time.perf_counter()
    try:
        return run_case(case, update, watchers)
    except KeyboardInterrupt as interrupt:
        found = interrupted_outcome(interrupt).reporter.diagnostics
    errors, warnings = ([each for each in found if each.severity == kind] for kind in ("error", "warning"))
    for each in errors:
        each.location = each.location if each.location.file else case.location
    return Verdict(case, errors, warnings, "", time.perf_counter() - started, [])


@contextlib.contextmanager
def _scratch_folder() -> Iterator[None]:
    before = os.getcwd()
    with tempfile.TemporaryDirectory(prefix="ascemu-") as folder:
        os.chdir(folder)
        try:
            yield
        finally:
            os.chdir(before)


def _is_scratch(path: str) -> bool:
    return os.path.realpath(path).startswith(os.path.realpath(os.curdir) + os.sep)


def _last_lines(text: str) -> str:
    lines = text.splitlines()
    return "\n".join(f"  {line}" for line in ["..."] * (len(lines) > _MOST_LINES) + lines[-_MOST_LINES:])


def _is_expected(found: Diagnostic, wanted: Mapping[str, Any]) -> bool:
    place = {"line": found.location.line, "block": found.block}
    return wanted["code"] in (found.code, found.category) and all(
        wanted.get(key, at) == at for key, at in place.items()
    )


class _Trial:
    def __init__(self, case: Case, update: bool, watchers: Sequence[Attachment]) -> None:
        self.case = case
        self.coverage = coverage.Coverage()
        self.watchers = [*watchers, self.coverage]
        self.settings = case.settings
        self.expect: dict[str, Any] = case.settings.get("expect", {})
        self.update = update
        self.timeout: float = case.settings.get("timeout", DEFAULT_TIMEOUT)
        self.problems: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []
        self.stdout = ""
        self.recorded: list[str] = []
        self.skipped = False
        self.files = Ledger()

    def run(self) -> None:
        if "gtest" in self.settings:
            return self._run_gtest()
        self.files.reads(self.case.files_read(with_goldens=not self.update))
        self._prepare()
        stdout = io.BytesIO()
        outcome = self._hunt() if "hunt" in self.settings else run(self._job(), stdout, self.files)
        attachments.finish(self.watchers, outcome)
        self.stdout = as_text(stdout.getvalue())
        self._judge_findings(outcome)
        if not self.problems:
            self._judge_text()
            self._verify()
        if self.update and not self.problems:
            self._record(outcome)

    def _run_gtest(self) -> None:
        from ascendc_emu.testing.gtest.runner import run_test

        stdout = io.BytesIO()
        outcome, self.skipped = run_test(self.case, stdout, self.timeout, self.watchers)
        attachments.finish(self.watchers, outcome)
        self.stdout = as_text(stdout.getvalue())
        self._judge_findings(outcome)

    def _path(self, path: str) -> str:
        return os.path.normpath(os.path.join(self.case.folder, path))

    def _fail(self, message: str) -> None:
        self.problems.append(Diagnostic("error", "golden-expectation", message))

    # ---- Before the run

    def _prepare(self) -> None:
        for path in self.settings.get("copy", ()):
            source = self._path(path)
            target = os.path.relpath(source, self.case.folder)
            target = os.path.basename(source) if target.startswith(os.pardir) else target
            try:
                os.makedirs(os.path.dirname(target) or ".", exist_ok=True)
                if os.path.isdir(source):
                    shutil.copytree(source, target, dirs_exist_ok=True)
                else:
                    shutil.copyfile(source, target)
            except OSError as error:
                raise UsageError(f"'copy': cannot copy {source}: {error.strerror or error}") from None
        for name in filter(tensors.is_file, self._output_names()):
            os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
        if "setup" in self.settings:
            status, printed = scripts.run_script("setup", self.settings["setup"], self.case.folder, self.timeout)
            if status:
                raise UsageError(f"{self.settings['setup']} exited with {status}:\n{_last_lines(printed)}")

    def _output_names(self) -> list[str]:
        return list({**self.settings.get("outputs", {}), **self.expect.get("golden", {})})

    def _options(self) -> dict[str, Any]:
        """Those that do not depend on the tensors."""
        settings, tiling = self.settings, self.settings.get("tiling", {})
        expects_errors = "diagnostic" in self.expect or "status" in self.expect
        return {
            "max_errors": 0 if expects_errors else None,
            "paths": list(map(self._path, settings.get("source", ["."]))),
            "include_folders": list(map(self._path, settings.get("include", ()))),
            "compile_commands": settings.get("compile_commands") and self._path(settings["compile_commands"]),
            "tiling": {} if isinstance(tiling, str) else tiling,
            "tiling_file": tensors.find(self.case, tiling) if isinstance(tiling, str) else None,
            **{key: settings[key] for key in _SAME_IN_OPTIONS if key in settings},
            **{field: settings[key] for key, field in _RENAMED_IN_OPTIONS.items() if key in settings},
            **{key: self.expect[key] for key in _TOLERANCES if key in self.expect},
        }

    def _hunt(self) -> Outcome:
        from ascendc_emu.hunt.hunt import Budget, hunt

        own = self.settings["hunt"]
        for key in {"inputs", "outputs"} & self.settings.keys() | {"golden"} & self.expect.keys():
            raise UsageError(f"a hunt has no '{key}'", hint="give 'hunt.inputs', 'hunt.outputs' and 'expect.reference'")
        options = {"scalars": {}, "attributes": {}, "inputs": {}, "outputs": {}, **self._options()}
        options |= {key: own[key] for key in ("inputs", "outputs", "blocks") if key in own}
        options["reference"] = self.expect.get("reference") and self._path(self.expect["reference"])
        budget = Budget(jobs=1, **{key: own[key] for key in ("runs", "seconds", "sizes") if key in own})
        outcome, failing, lines = hunt(options, budget, self.files, lambda _: None)
        self.coverage.counts.update(lines)
        for each in outcome.reporter.diagnostics if failing else ():
            each.message += f"\n  {outcome.summary[-1]}" * (each.severity == "error")
        return outcome

    def _job(self) -> Job:
        case, settings = self.case, self.settings
        options = self._options()
        is_operator = project.find(options["paths"], settings.get("target")) is not None
        inputs = {name: tensors.make_input(case, name) for name in settings.get("inputs", ())}
        for name in filter(tensors.is_file, inputs):
            arrays.save(Ledger() if _is_scratch(name) else self.files, name, inputs[name], f"'inputs.{name}'")
        goldens = self._reference(inputs, is_operator) if "reference" in self.expect else {}
        for name, path in self.expect.get("golden", {}).items():
            if name in goldens:
                raise UsageError(f"both the reference and a golden file give '{name}'; it takes one of them")
            if not self.update:
                goldens[name] = tensors.read_golden(case, name, path)
        names = [name for name in [*self._output_names(), *goldens] if not tensors.is_file(name)]
        return Job.of(
            inputs={name: array for name, array in inputs.items() if not tensors.is_file(name)},
            outputs={name: tensors.output_spec(case, name, goldens.get(name), is_operator) for name in names},
            goldens=goldens,
            timeout=self.timeout,
            attachments=self.watchers,
            mode=coverage.MODE if case.counts_lines else "",
            **options,
        )

    def _reference(self, inputs: dict[str, Array], is_operator: bool) -> dict[str, Array]:
        settings, available = self.settings, dict(self.case.variables)
        for key in ("tiling", "attrs", "args"):
            available |= settings[key] if isinstance(settings.get(key), dict) else {}
        stems = {
            os.path.splitext(os.path.basename(name))[0]: array
            for name, array in inputs.items()
            if tensors.is_file(name)
        }
        available |= reference.by_parameter(
            stems | {name: each for name, each in inputs.items() if not tensors.is_file(name)}
        )
        result = reference.call_reference(self.expect["reference"], self.case.folder, available)
        names = [name for name in settings.get("outputs", ()) if name not in self.expect.get("golden", ())]
        goldens = reference.by_output(result, names, is_operator, "'outputs'")
        return {name: self._golden_array(name, array) for name, array in goldens.items()}

    def _golden_array(self, name: str, array: Array) -> Array:
        """A program's file is read with the dtype of its golden values."""
        format = self.settings.get("outputs", {}).get(name, {}).get("dtype", self.settings.get("dtype"))
        return array.astype(format.dtype) if format and tensors.is_file(name) else array

    # ---- After the run

    def _judge_findings(self, outcome: Outcome) -> None:
        wanted, status = self.expect.get("diagnostic", []), self.expect.get("status")
        findings = outcome.reporter.diagnostics
        others = [found for found in findings if not any(_is_expected(found, each) for each in wanted)]
        self.warnings = [each for each in others if each.severity == "warning"]
        errors = [each for each in others if each.severity == "error"]
        # A status alone excuses the errors that lead to it. Golden values that were given must still hold.
        excused = status == outcome.status and not wanted
        self.problems += [each for each in errors if not excused or (each.category == "golden" and status != "failed")]
        for each in wanted:
            if not any(_is_expected(found, each) for found in findings):
                place = "".join(f", {key} {each[key]}" for key in ("line", "block") if key in each)
                self._fail(f"the expected diagnostic ({each['code']}{place}) was not reported")
        if status not in (None, outcome.status):
            self._fail(f"the status is {outcome.status}, expected {status}")
        elif outcome.reporter.failed and status is None:
            self._fail("the run reported failure: " + "; ".join(outcome.summary))

    def _judge_text(self) -> None:
        for text in self.expect.get("prints", ()):
            if text not in self.stdout:
                self._fail(f"the run did not print {text!r}")
        if "stdout" in self.expect:
            wanted, got = (
                [line.rstrip() for line in each.rstrip().splitlines()] for each in (self.expect["stdout"], self.stdout)
            )
            if difference := list(difflib.unified_diff(wanted, got, "expected", "printed", lineterm="")):
                self._fail("the printed text differs:\n  " + "\n  ".join(difference[:_MOST_LINES]))

    def _verify(self) -> None:
        """Many of these scripts print `[ERROR] result error` and still exit with 0."""
        if command := self.expect.get("verify"):
            status, printed = scripts.run_script("expect.verify", command, self.case.folder, self.timeout)
            if status or "[ERROR]" in printed:
                self._fail(
                    f"{command} {f'exited with {status}' if status else 'printed [ERROR]'}:\n{_last_lines(printed)}"
                )

    def _record(self, outcome: Outcome) -> None:
        """A golden file that `setup` made is not the project's to keep."""
        made = {}
        for name, path in self.expect.get("golden", {}).items():
            if os.path.exists(self._path(path)) or not os.path.exists(path):
                made[self._path(path)] = self._output(name, outcome)
        for path in made:
            self.files.will_write(path, arrays.kind_of(path), "--update")
        for path, array in made.items():
            arrays.save(self.files, path, array, "--update")
            self.recorded.append(path)

    def _output(self, name: str, outcome: Outcome) -> Array:
        if tensors.is_file(name):
            if not outcome.wrote(name):
                raise UsageError(f"the program did not write {name}, so there is nothing to record")
            own = self.settings.get("outputs", {}).get(name, {})
            return tensors.read(name, name, own.get("dtype"), self.settings.get("dtype"))
        by_position = {str(at): array for at, array in enumerate(outcome.outputs.values())}
        if name not in (found := by_position | outcome.outputs):
            raise UsageError(f"the run gave no output '{name}' to record")
        array: Array = found[name]
        return array


def crashed(case: Case, why: str) -> Verdict:
    problem = Diagnostic("error", "internal-error", why, case.location)
    return Verdict(case, [problem], [], "", 0.0, [])
