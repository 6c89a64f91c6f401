"""The aclnnXxxGetWorkspaceSize and aclnnXxx functions that the vendor's build generates for a program to call."""

from __future__ import annotations

import os
from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

from ascendc_emu.compiler.program import Request
from ascendc_emu.diagnostics import SHIPPED, Unsupported, UsageError
from ascendc_emu.launch.device import Device
from ascendc_emu.library.opdev.objects import (
    INVALID_PARAMETER,
    NULL_PARAMETER,
    TILING_FAILED,
    DeviceTensor,
    Executor,
    Operators,
    Step,
    Values,
    tensors_of,
)
from ascendc_emu.library.operator import dtypes
from ascendc_emu.library.operator.definition import DYNAMIC, OPTIONAL, Parameter
from ascendc_emu.operators import launching
from ascendc_emu.operators.kernels import snake_case
from ascendc_emu.operators.package import Operator, Package
from ascendc_emu.operators.plan import Operand, Planner, Refused, allowed_rows
from ascendc_emu.project.requests import with_headers, with_prelude
from ascendc_emu.runtime.pointers import Pointer

_ATTRIBUTE_TYPES = {
    "Bool": "bool",
    "Int": "int64_t",
    "Float": "double",
    "String": "const char*",
    "ListBool": "const aclBoolArray*",
    "ListInt": "const aclIntArray*",
    "ListFloat": "const aclFloatArray*",
}


def _class_of(parameter: Parameter, as_array: bool) -> str:
    if parameter.passed_as == "array" and as_array:
        format = dtypes.FORMATS.get(parameter.dtypes[0]) if parameter.dtypes else None
        kind = "Bool" if str(format) == "bool" else "Float" if format and format.is_float else "Int"
        return f"acl{kind}Array"
    scalars = {"scalar": "aclScalar", "scalars": "aclScalarList"}
    return scalars.get(parameter.passed_as, "aclTensorList" if parameter.option == DYNAMIC else "aclTensor")


def _first_function(operator: Operator, name: str, version: int, as_arrays: bool) -> str:
    """The arguments are the inputs, the attributes, and the outputs that are not also inputs. Those of later versions are null."""
    signature = operator.signature
    outputs = [each for each in signature.outputs if signature.shared_input(each) is None]
    listed = [(f"const {_class_of(each, as_arrays)}*", each.version) for each in signature.inputs]
    listed += [(_ATTRIBUTE_TYPES.get(each.kind, "const void*"), each.version) for each in signature.attributes]
    listed += [(f"const {_class_of(each, as_arrays)}*", each.version) for each in outputs]
    parameters = "".join(f"{type} a{at}, " for at, (type, since) in enumerate(listed) if since <= version)
    arguments = "".join(f", a{at}" if since <= version else ", (void*)0" for at, (_, since) in enumerate(listed))
    return f"""inline aclnnStatus {name}GetWorkspaceSize({parameters}uint64_t* workspaceSize, aclOpExecutor** executor)
{{ return ::ascemu::prepare_operator("{operator.name}", workspaceSize, executor{arguments}); }}
"""


def _names(operator: Operator) -> dict[int, str]:
    """Of each version of its functions (the page of `Version`)."""
    signature = operator.signature
    versions = {0, *(each.version for each in signature.parameters), *(each.version for each in signature.attributes)}
    return {version: operator.name + f"V{version}" * bool(version) for version in sorted(versions)}


def _header(operator: Operator, prefix: str = "aclnn") -> str:
    """Inputs whose values the tiling depends on are arrays, or in a second first function tensors."""
    text = ""
    for version, name in _names(operator).items():
        text += _first_function(operator, prefix + name, version, as_arrays=True)
        if any(each.passed_as == "array" for each in operator.signature.inputs):
            text += _first_function(operator, f"{prefix}{name}Tensor", version, as_arrays=False)
        text += f"""inline aclnnStatus {prefix}{name}(void* workspace, uint64_t size, aclOpExecutor* executor, aclrtStream stream)
{{ return ::ascemu::run_executor(workspace, size, executor, stream); }}
"""
    guard = f"ASCEMU_{prefix}{operator.name}"
    return f'#ifndef {guard}\n#define {guard}\n#include "operator/aclnn.h"\n{text}#endif\n'


def headers(package: Package, included: Collection[str] = ()) -> dict[str, str]:
    """For each operator, also under those of the included names that differ only in underscores."""
    spellings = [os.path.basename(name).removeprefix("aclnn_").removesuffix(".h") for name in included]
    found: dict[str, str] = {}
    for operator in package.operators.values():
        names = _names(operator).values()
        stems = {
            *map(snake_case, names),
            *(stem for stem in spellings if stem.replace("_", "") in map(str.lower, names)),
        }
        text = _header(operator)
        found |= {f"{folder}aclnn_{stem}.h": text for stem in sorted(stems) for folder in ("", "aclnnop/", "aclnn/")}
    return found


def with_inner_functions(request: Request, package: Package, words: Collection[str]) -> Request:
    """A layer may wrap the generated functions, which are then named aclnnInnerXxx. Many declare them without their header."""
    for name, operator in package.operators.items():
        if f"aclnnInner{name}" in words:
            request = with_prelude(request, f"{SHIPPED}aclnnInner{name}", _header(operator, "aclnnInner"))
            request = with_headers(request, {f"aclnnInner_{snake_case(name)}.h": ""})
    return request


def provide(package: Package, device: Device) -> None:
    """Let programs on this device call the package's operators."""
    device.session.state(Operators).prepare = partial(_prepare, package, device)


def contents_of(device: Device, tensor: DeviceTensor) -> bytes:
    """For a tiling or inference function that reads an input."""
    with device.machine.streams.runtime_at_work():
        return bytes(tensor.data.read(tensor.bytes_of(tensor.count)))


def _operand(device: Device, tensor: DeviceTensor) -> Operand:
    if not tensor.is_contiguous:
        raise Unsupported("a generated aclnn function is modelled only for contiguous tensors", code="unsupported-api")
    return Operand(tensor.dtype, tensor.shape, partial(contents_of, device, tensor))


def _prepare(package: Package, device: Device, name: str, arguments: Sequence[Any]) -> Executor | int:
    """As on the device, a call that is refused returns a code. The summary says why."""
    operator, summary = package.operators[name], device.outcome.summary
    signature, pending = operator.signature, iter(arguments)
    passed = [next(pending) for _ in signature.inputs]
    attributes = [(each, next(pending)) for each in signature.attributes]
    passed += [
        next(pending) if (at := signature.shared_input(each)) is None else passed[at] for each in signature.outputs
    ]
    absent = [
        each.name for each, got in zip(signature.parameters, passed, strict=True) if not got and each.option != OPTIONAL
    ]
    absent += [each.name for each, got in attributes if got is None and each.default is None]
    if absent:
        summary.append(f"{name}: {absent[0]} is a null pointer")
        return NULL_PARAMETER
    values = [
        each.default if got is None else got.array.tolist() if isinstance(got, Values) else got
        for each, got in attributes
    ]
    try:
        row = allowed_rows(signature, [list(map(partial(_operand, device), tensors_of(each))) for each in passed])[0]
    except UsageError as error:
        summary.append(str(error))
        return INVALID_PARAMETER
    for at, each in enumerate(passed):
        if isinstance(each, Values):
            data = each.array.astype(dtypes.FORMATS[row[at][0]].dtype).tobytes()
            pointer = launching.in_gm(device, signature.parameters[at].name, data)
            passed[at] = DeviceTensor(row[at][0], each.array.shape, dtypes.ND, pointer)
    tensors = list(map(tensors_of, passed))
    try:
        plan = Planner(
            operator, device, [list(map(partial(_operand, device), each)) for each in tensors], values
        ).plan()
    except Refused as refusal:
        summary += refusal.lines
        return TILING_FAILED

    def launch(workspace: Pointer) -> None:
        if plan.launches:
            launching.launch(operator, device, plan, [[each.data for each in own] for own in tensors], workspace)

    return Executor(Step(launch, workspace=plan.invocation.workspace))
