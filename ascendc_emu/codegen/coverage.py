"""Code that counts how often each of the user's lines runs."""

from __future__ import annotations

from ascendc_emu.codegen.functions import FunctionWriter
from ascendc_emu.diagnostics import Location
from ascendc_emu.ir import nodes as n


class CoverageWriter(FunctionWriter):
    """Each line asks for its counter as the module loads, so lines that never run are known too."""

    def statement(self, node: n.Node) -> None:
        if not isinstance(node, (n.Block, n.Label, n.Try)):
            self._count(node.location)
        super().statement(node)

    def enter_link(self, link: n.If) -> None:
        super().enter_link(link)
        self._count(link.location)

    def _count(self, location: Location) -> None:
        if location.in_user_code:
            text = f"link.line_counter({location.file!r}, {location.line})"
            self.lines.add(f"{self.module.define(text, 'counter', lambda: text)}[0] += 1")
