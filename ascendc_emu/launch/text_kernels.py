"""Compiles the kernels that a running program gives as text."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator, Sequence
from functools import partial

from ascendc_emu.compiler.program import Kernel, Program, Request, compile_program
from ascendc_emu.diagnostics import Unsupported
from ascendc_emu.diagnostics.reporter import Reporter
from ascendc_emu.launch.device import Device
from ascendc_emu.launch.launches import Launch, grid_of
from ascendc_emu.library.acl.text_compiler import Built, Text, TextKernel
from ascendc_emu.library.session import Session
from ascendc_emu.runtime.pointers import Pointer


def _values(options: Sequence[str], flag: str) -> Iterator[str]:
    """Whether each is joined to its flag or follows it."""
    words = iter(options)
    return (each.removeprefix(flag) or next(words, "") for each in words if each.startswith(flag))


def _launch(
    device: Device, program: Program, kernel: Kernel, blocks: int, stream: Pointer, values: Sequence[object]
) -> None:
    if grid_of(device, program, kernel, blocks):
        raise Unsupported("a SIMT kernel that is compiled from text cannot be launched", code="unsupported-api")
    described = Launch(program, kernel, blocks, values, device.parameter_types(program, kernel))
    device.session.submit(stream, partial(described.run, device))


def build(device: Device, text: Text) -> Built:
    """Of the options, only -D and -I change a result."""
    target = device.machine.target
    texts = tuple((os.path.abspath(name), content) for name, content in text.files)
    pairs = (each.partition("=") for each in _values(text.options, "-D"))
    defines = tuple((name, value if equals else "1") for name, equals, value in pairs)
    folders = tuple(map(os.path.abspath, (".", *_values(text.options, "-I"))))
    request, built = Request((texts[0][0],), target, defines, folders, texts=texts), Built({}, [])
    for expression in (None, *text.expressions):
        named = request._replace(kernel=expression and expression.removeprefix("&"))
        program = compile_program(named, lambda: Session(target, Reporter(), io.BytesIO()))
        for each in program.diagnostics:
            if each.code.startswith("unsupported"):
                raise Unsupported(each.message, each.location, code=each.code, hint=each.hint)
        built.diagnostics.extend(program.diagnostics)
        if program.has_errors:
            break
        for kernel in program.kernels.values():
            types, launch = partial(device.parameter_types, program, kernel), partial(_launch, device, program, kernel)
            built.kernels[expression or kernel.name] = TextKernel(types, launch)
    return built
