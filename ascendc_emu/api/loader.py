"""`load_kernel` and `load_operator`."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, TypedDict

from ascendc_emu.api.callables import Kernel, Operator
from ascendc_emu.api.devices import Device
from ascendc_emu.api.results import UsageError
from ascendc_emu.diagnostics import Stop
from ascendc_emu.jobs.job import Job, check_categories, listed

if TYPE_CHECKING:
    from typing_extensions import Unpack

Path = str | os.PathLike[str]


class Settings(TypedDict, total=False):
    """Each is as the option of `ascemu run`. `name` is its `--kernel`."""

    name: str
    target: str | int
    defines: Mapping[str, object]
    include: Sequence[Path]
    tiling_key: int
    checks: Collection[str]
    ignore: Sequence[str]
    strict: bool
    auto_sync: bool
    max_errors: int
    seed: int
    timeout: float
    device: Device


class Loader:
    """Loads from paths that start at `folder`, for a default target."""

    def __init__(self, folder: Path = ".", target: str | None = None) -> None:
        self._folder = folder
        self._target = target

    def load_kernel(self, *paths: Path, **settings: Unpack[Settings]) -> Kernel:
        """Compile one kernel. Host code in the same files is left out."""
        return Kernel(self.job(paths, settings), settings.get("device"))

    def load_operator(self, *paths: Path, **settings: Unpack[Settings]) -> Operator:
        """Compile an operator's host side. Its kernel follows for each dtype and tiling key, as calls need it."""
        return Operator(self.job(paths, settings), settings.get("device"))

    def job(self, paths: Sequence[Path], settings: Settings) -> Job:
        if unknown := set(settings) - set(Settings.__annotations__):
            raise UsageError(f"there is no setting '{min(unknown)}'; there is: {', '.join(Settings.__annotations__)}")
        try:
            checks = check_categories(settings.get("checks", "all"))
        except Stop as error:
            raise UsageError(str(error)) from None
        target = settings.get("target", self._target)
        return Job.of(
            paths=self._absolute(paths),
            kernel=settings.get("name"),
            target=None if target is None else str(target),
            defines={
                name: str(int(value) if isinstance(value, bool) else value)
                for name, value in settings.get("defines", {}).items()
            },
            include_folders=self._absolute(settings.get("include", ())),
            tiling_key=settings.get("tiling_key"),
            checks=checks,
            ignored=listed(settings.get("ignore", ())),
            strict=settings.get("strict", False),
            auto_sync=settings.get("auto_sync", True),
            max_errors=settings.get("max_errors"),
            seed=settings.get("seed"),
            timeout=settings.get("timeout"),
        )

    def _absolute(self, paths: Sequence[Path] | Path) -> list[str]:
        listed = [paths] if isinstance(paths, str | os.PathLike) else paths
        return [os.path.abspath(os.path.join(self._folder, path)) for path in listed]


load_kernel = Loader().load_kernel
load_operator = Loader().load_operator
