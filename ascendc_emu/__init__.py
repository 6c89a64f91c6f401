"""A transpiler and functional emulator for Ascend C."""

from ascendc_emu.version import __version__

__all__ = ["__version__"]
