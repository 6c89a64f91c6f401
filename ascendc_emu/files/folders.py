"""Walks a user's tree, past what holds none of their own sources."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

_GENERATED = re.compile(r"\..*|(cmake-)?build([-_].*)?|CMakeFiles|node_modules|site-packages")


def walk(top: str, *skipped: str) -> Iterator[tuple[str, list[str], list[str]]]:
    """As `os.walk`, in order, and without hidden folders, build folders and those that are named."""
    for parent, folders, files in os.walk(top):
        folders[:] = sorted(name for name in folders if name not in skipped and not _GENERATED.fullmatch(name))
        yield parent, folders, sorted(files)
