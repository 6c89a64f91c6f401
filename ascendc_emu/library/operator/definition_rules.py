"""The rules of the pages under "原型注册与管理". Most are enforced, if at all, by a line in the log of the vendor's build."""

from __future__ import annotations

import keyword
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from ascendc_emu.library.operator import dtypes

if TYPE_CHECKING:
    from ascendc_emu.library.operator.definition import Attribute, Definition, Parameter

_ONLY_OF_INPUTS = ("Scalar", "ScalarList", "ValueDepend")
_ONLY_OF_OUTPUTS = ("InitValue", "OutputShapeDependOnCompute")
_EXCLUSIVE = (
    ("DataType", "DataTypeList"),
    ("Format", "FormatList"),
    ("DataTypeList", "UnknownShapeFormat"),
    ("FormatList", "UnknownShapeFormat"),
    ("DataTypeForBinQuery", "To"),
    *(("FormatForBinQuery", each) for each in _ONLY_OF_INPUTS),
)
_AS_LONG = (
    ("DataTypeForBinQuery", "DataType"),
    ("DataTypeForBinQuery", "DataTypeList"),
    ("FormatForBinQuery", "Format"),
    ("FormatForBinQuery", "FormatList"),
)
_FILLED_TYPES = (
    "int8_t",
    "uint8_t",
    "int16_t",
    "uint16_t",
    "int32_t",
    "uint32_t",
    "int64_t",
    "uint64_t",
    "half",
    "float",
)
_NAMES_OF_THE_BUILD = (
    "arg __inputs__ __outputs__ __attrs__ options bisheng bisheng_path tikcpp_path impl_mode custom_compile_options "
    "custom_all_compile_options soc_version soc_short custom_compile_options_soc custom_all_compile_options_soc "
    "origin_func_name ascendc_src_dir_ex ascendc_src_dir ascendc_src_file src op_type code_channel op_info compile_op "
    "get_code_channel result isinstance attr get_current_build_config _build_args get_dtype_fmt_options shutil os "
    "get_kernel_source re ascendc_api_version_header_path ascendc_api_version_file ascendc_api_version"
)
"""The vendor's build writes a Python function with a parameter for each attribute, and uses these names in it."""


class Breach(NamedTuple):
    message: str
    hint: str
    is_common: bool = False
    """Released operators do it too, so it is only a note."""


def _type_names(parameter: Parameter) -> list[str]:
    return [dtypes.FORMATS[each].name if each in dtypes.FORMATS else "" for each in parameter.dtypes]


def _has_an_array_type(parameter: Parameter) -> bool:
    names = set(_type_names(parameter))
    return names in ({"float"}, {"bool"}) or ("int64_t" in names and all("int" in each for each in names))


def _initial_values_suit(parameter: Parameter) -> bool:
    values, types = parameter.initials, parameter.dtypes
    return len(values) == len(types) and len(set(zip(types, values, strict=True))) == len(set(types))


def of_parameter(parameter: Parameter, setter: str) -> Iterator[Breach]:
    """What has become wrong now that `setter` has been called."""
    name, called = f"'{parameter.name}'", parameter.setters

    def completes(*setters: str) -> bool:
        return setter in setters and all(each in called for each in setters)

    def types_meet(other: str) -> bool:
        return completes(other, "DataType") or completes(other, "DataTypeList")

    if parameter.is_output is not None and setter in (_ONLY_OF_INPUTS if parameter.is_output else _ONLY_OF_OUTPUTS):
        yield Breach(f"{setter} has no effect on the {'out' if parameter.is_output else 'in'}put {name}", "remove it")
    for pair in _EXCLUSIVE:
        if completes(*pair):
            yield Breach(f"{name} has both {pair[0]} and {pair[1]}", "keep one of them")
    for query, own in _AS_LONG:
        if completes(query, own) and called[query] != called[own]:
            yield Breach(
                f"{name} has {called[own]} in its {own}, and {called[query]} in its {query}", "give one for each"
            )
    if types_meet("ValueDepend") and not _has_an_array_type(parameter):
        message = f"aclnn takes the values of {name} only if its dtypes are all float, all bool, or integers with int64"
        yield Breach(message, "add a combination with DT_INT64", is_common=True)
    if types_meet("InitValue"):
        if called["InitValue"] and not _initial_values_suit(parameter):
            yield Breach(f"the InitValue of {name} must list one value for each dtype, the same for equal dtypes", "")
        if not called["InitValue"] and not set(_type_names(parameter)) <= set(_FILLED_TYPES):
            message = f"the InitValue of {name} is documented only for integers, half and float"
            yield Breach(message, "let the kernel fill it", is_common=True)


def of_attribute(attribute: Attribute) -> Iterator[Breach]:
    if keyword.iskeyword(attribute.name) or attribute.name in _NAMES_OF_THE_BUILD.split():
        yield Breach(f"the vendor's build cannot take an attribute named '{attribute.name}'", "rename it")


def _of_following(definition: Definition) -> Iterator[Breach]:
    inputs = definition.common.inputs
    for parameter in (*inputs.values(), *definition.common.outputs.values()):
        for name in set(parameter.follows.values()):
            if name not in inputs:
                yield Breach(f"'{parameter.name}' follows '{name}', which is not an input", "name an input")
            elif inputs[name].follows and inputs[name].follows.keys() != parameter.follows.keys():
                yield Breach(
                    f"'{parameter.name}' and '{name}' follow with different FollowTypes", "give a chain one type"
                )
        if parameter.follows_only_shape and not parameter.is_output:
            yield Breach(f"the input '{parameter.name}' follows a shape, as only an output can", "remove it")


def _of_versions(definition: Definition) -> Iterator[Breach]:
    versions = {each.version for each in definition.attributes.values()}
    versions |= {each.version for each in definition.common.inputs.values()}
    if missing := sorted(set(range(1, min(max(versions, default=0), len(versions) + 1))) - versions):
        message = f"the Versions of {definition.name} lack {missing[0]}"
        yield Breach(message, "number them from 1, without gaps", is_common=True)


def _of_defaults(definition: Definition) -> Iterator[Breach]:
    for each in definition.attributes.values():
        if each.is_optional and each.default is None:
            yield Breach(f"the optional attribute '{each.name}' has no default", "give it one", is_common=True)


def _of_communication(definition: Definition) -> Iterator[Breach]:
    for name in definition.groups:
        attribute = definition.attributes.get(name)
        if not attribute or attribute.is_optional or attribute.kind != "String":
            yield Breach(f"the HcclGroup '{name}' is not a required String attribute", "declare it with Attr")
    for soc in definition.served_chips - definition.configs.keys():
        yield Breach(f"HcclServerType names '{soc}', which has no AddConfig", "add that configuration")


def _of_queries(definition: Definition) -> Iterator[Breach]:
    """Of the lists that go together by position."""
    pairs = [
        (own, each.queries.get(setter, own))
        for each in (*definition.common.inputs.values(), *definition.common.outputs.values())
        for own, setter in ((each.dtypes, "DataTypeForBinQuery"), (each.layouts, "FormatForBinQuery"))
        if own and not own.combined
    ]
    owned, asked = (list(zip(*(pair[side] for pair in pairs), strict=False)) for side in (0, 1))
    if lacking := [number for number, each in enumerate(asked, 1) if each not in owned]:
        message = f"...ForBinQuery turns combination {lacking[0]} of {definition.name} into one that it lacks, and is ignored there"
        yield Breach(message, "name one of the operator's own combinations", is_common=True)


def _of_fallback(definition: Definition) -> Iterator[Breach]:
    if definition.falls_back and not {"InferShape", "InferDataType"} <= definition.functions.keys():
        message = "EnableFallBack needs functions that infer shapes and dtypes"
        yield Breach(message, "call SetInferShape and SetInferDataType, unless another file registers them", True)


_OF_THE_WHOLE: tuple[Callable[[Definition], Iterator[Breach]], ...] = (
    _of_following,
    _of_versions,
    _of_defaults,
    _of_communication,
    _of_queries,
    _of_fallback,
)


def of_definition(definition: Definition) -> Iterator[Breach]:
    for rule in _OF_THE_WHOLE:
        yield from rule(definition)
