"""RTC. A binary is the text that it was made from, so one that is saved can be loaded by a later run."""

from __future__ import annotations

import json
import re

from ascendc_emu.diagnostics import Unsupported
from ascendc_emu.diagnostics.render import render
from ascendc_emu.library.acl.runtime import Handle, Refused, Runtime, api, handle
from ascendc_emu.library.acl.text_compiler import Built, Text, TextCompiler, TextKernel
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.runtime.pointers import NULL, Pointer
from ascendc_emu.runtime.storage import c_string
from ascendc_emu.runtime.types import Type
from ascendc_emu.targets import lookup_target

bindings = Bindings()

INVALID_PROGRAM, INVALID_INPUT, INVALID_OPTION, COMPILATION, _, NAMED_LATE, ASKED_EARLY, UNKNOWN_EXPRESSION = range(
    176000, 176008
)
_MARK = b"ascemu binary\n"
_ARCH = "--npu-arch="


class Prog(Handle):
    def __init__(self, files: list[tuple[str, str]]) -> None:
        self.files = files
        self.expressions: list[str] = []
        self.log = self.binary = b""


class Binary(Handle):
    def __init__(self, kernels: dict[str, TextKernel]) -> None:
        self.kernels = kernels


class Function(Handle):
    def __init__(self, binary: Binary, kernel: TextKernel) -> None:
        self.binary, self.kernel = binary, kernel


def _text(pointer: Pointer) -> str:
    return _given(pointer).text().decode(errors="replace")


def _given(pointer: Pointer) -> Pointer:
    if not pointer:
        raise Refused("an argument is null", code=INVALID_INPUT)
    return pointer


def _texts(array: Pointer, type: Type, count: int) -> list[str]:
    if count < 0:
        raise Refused(f"a count is {count}", code=INVALID_INPUT)
    return [_text(_given(array).get(type, at)) for at in range(count)]


def _program(pointer: Pointer) -> Prog:
    if not isinstance(pointer.base, Prog) or pointer.base.destroyed:
        raise Refused("the program was never created, or has been destroyed", code=INVALID_PROGRAM)
    return pointer.base


def _compiled(pointer: Pointer, code: int = INVALID_PROGRAM) -> Prog:
    if not (program := _program(pointer)).binary:
        raise Refused("the program has not been compiled", code=code)
    return program


def _lowered(expression: str) -> str:
    return "_Z" + re.sub(r"[^A-Za-z0-9]", lambda found: f"_{ord(found[0]):02x}", expression)


def _build(call: Call, text: Text) -> Built:
    compiler = call.session.state(TextCompiler)
    if not hasattr(compiler, "build"):
        raise Unsupported(f"{call.name} is modelled only in a program that has a main()", code="unsupported-api")
    return compiler.build(text)


@api(bindings, "aclrtcCreateProg")
def create(
    call: Call, _: Runtime, result: Pointer, source: Pointer, name: Pointer, count: int, *headers: Pointer
) -> Prog:
    _given(result)
    texts, names = (_texts(each, call.type_of("headers"), count) for each in headers)
    return Prog([((name and _text(name)) or "default_program", _text(source)), *zip(names, texts, strict=True)])


@api(bindings, "aclrtcAddNameExpr")
def add_expression(call: Call, _: Runtime, program: Pointer, expression: Pointer) -> None:
    if _program(program).binary:
        raise Refused("the program has been compiled already", code=NAMED_LATE)
    _program(program).expressions.append(_text(expression))


@api(bindings, "aclrtcCompileProg")
def compile_text(call: Call, _: Runtime, pointer: Pointer, count: int, options: Pointer) -> None:
    program = _program(pointer)
    text = Text(program.files, _texts(options, call.type_of("options"), count), program.expressions)
    for name in [each.removeprefix(_ARCH) for each in text.options if each.startswith(_ARCH)]:
        if not (target := lookup_target(name)):
            raise Refused(f"{_ARCH}{name} names no chip", code=INVALID_OPTION)
        if target.arch != call.target.arch:
            message = f"a kernel for {name} cannot be compiled in a run for {call.target.name}"
            raise Unsupported(message, code="unsupported-api", hint=f"run it with --arch {target.arch}")
    found = _build(call, text).diagnostics
    program.log, program.binary = "".join(map(render, found)).encode(), b""
    if errors := [each for each in found if each.severity == "error"]:
        raise Refused(f"{errors[0].location}: {errors[0].message}", code=COMPILATION)
    call.machine.reporter.extend(found)
    program.binary = _MARK + json.dumps(text).encode()


@api(bindings, "aclrtcGetCompileLogSize", "aclrtcGetBinDataSize")
def get_size(call: Call, _: Runtime, program: Pointer, size: Pointer) -> None:
    count = len(_program(program).log) + 1 if "Log" in call.name else len(_compiled(program).binary)
    _given(size).write(count.to_bytes(8, "little"))


@api(bindings, "aclrtcGetCompileLog", "aclrtcGetBinData")
def get_bytes(call: Call, _: Runtime, program: Pointer, buffer: Pointer) -> None:
    _given(buffer).write(_program(program).log + b"\0" if "Log" in call.name else _compiled(program).binary)


@api(bindings, "aclrtcGetLoweredName")
def get_lowered_name(call: Call, _: Runtime, program: Pointer, expression: Pointer, name: Pointer) -> None:
    if _text(expression) not in _compiled(program, ASKED_EARLY).expressions:
        raise Refused(f"aclrtcAddNameExpr was not given '{_text(expression)}'", code=UNKNOWN_EXPRESSION)
    _given(name).put(call.type_of("loweredName"), c_string(_lowered(_text(expression)).encode()))


@api(bindings, "aclrtcDestroyProg")
def destroy(call: Call, _: Runtime, program: Pointer) -> None:
    _program(_given(program).get(call.type_of("prog"))).destroyed = True
    program.put(call.type_of("prog"), NULL)


@api(bindings, "aclrtBinaryLoadFromData")
def load(call: Call, runtime: Runtime, data: Pointer, size: int, *_: Pointer) -> Binary:
    runtime.need_device()
    binary = bytes(data.read(size))
    if not binary.startswith(_MARK):
        raise Unsupported("only a binary that aclrtc has made here can be loaded", code="unsupported-api")
    try:
        text = Text(*json.loads(binary.removeprefix(_MARK)))
    except (ValueError, TypeError):
        raise Refused("the binary is cut short, or damaged") from None
    kernels = _build(call, text).kernels
    return Binary(
        {_lowered(name) if name in text.expressions else name: each for name, each in kernels.items()} | kernels
    )


@api(bindings, "aclrtBinaryGetFunction")
def get_function(call: Call, _: Runtime, pointer: Pointer, name: Pointer, result: Pointer) -> Function:
    binary = handle(pointer, Binary)
    if _text(name) not in binary.kernels:
        raise Refused(f"the binary has no kernel '{_text(name)}'")
    return Function(binary, binary.kernels[_text(name)])


@api(bindings, "aclrtBinaryUnLoad")
def unload(call: Call, _: Runtime, binary: Pointer) -> None:
    handle(binary, Binary, "warning").destroyed = True


@api(bindings, "aclrtLaunchKernelWithArgsArray")
def launch(
    call: Call, _: Runtime, pointer: Pointer, blocks: int, stream: Pointer, settings: Pointer, places: Pointer
) -> None:
    if settings or callable(pointer):
        message = f"{call.name} is modelled only for a function of aclrtBinaryGetFunction, and with a null cfg"
        raise Unsupported(message, code="unsupported-api")
    function = handle(pointer, Function)
    if function.binary.destroyed:
        raise Refused("the function's binary has been unloaded")
    types = enumerate(function.kernel.parameter_types())
    function.kernel.launch(
        blocks, stream, [each.copy(places.get(call.type_of("args"), at).get(each)) for at, each in types]
    )
