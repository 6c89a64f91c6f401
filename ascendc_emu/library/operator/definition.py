"""Operators' prototypes and functions, as their registrars record them while the host module loads."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from copy import copy, deepcopy
from typing import Any

from ascendc_emu.diagnostics import Location
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.library.operator import definition_rules as rules
from ascendc_emu.runtime.pointers import NULL, Pointer
from ascendc_emu.runtime.storage import Native, c_string

bindings = Bindings()

IGNORE, OPTIONAL, REQUIRED, DYNAMIC, VIRTUAL = range(5)
FOLLOW_ALL, FOLLOW_DTYPE, FOLLOW_FORMAT, FOLLOW_SHAPE = range(4)
HostFunction = Callable[[Pointer], int]


def _text(pointer: Pointer) -> str:
    return pointer.text().decode(errors="replace")


class Choices(list[int]):
    """Dtypes or formats. Plain lists of all parameters go together by position."""

    combined = False
    """Whether each value goes with every value of the other lists."""


class _Copied(Native):
    """A copy shares nothing with its original."""

    def assign(self, other: Any) -> None:
        vars(self).update(deepcopy(vars(other)))


@bindings.native_class("OpParamDef")
class Parameter(_Copied):
    def __init__(self, name: str, is_output: bool | None = None) -> None:
        self.name = name
        self.is_output = is_output
        """None if it belongs to no operator."""
        self.setters: dict[str, int] = {}
        """Those that rules speak of and that have been called, each with the length of its list."""
        self.version = 0
        self.option = REQUIRED
        self.dtypes, self.layouts = Choices(), Choices()
        self.queries: dict[str, list[int]] = {}
        """By setter, the dtypes or formats whose binaries are to serve in place of its own."""
        self.follows: dict[int, str] = {}
        """The input whose dtype, format or shape it has."""
        self.passed_as = "tensor"
        """How aclnn takes it: `tensor`, `scalar`, `scalars` or `array`."""
        self.initials: list[float] = []
        """What it holds before the launch: one value, or one for each of `dtypes`."""
        self.shaped_by_kernel = False

    @property
    def follows_only_shape(self) -> bool:
        return self.follows.keys() == {FOLLOW_SHAPE}

    def initial_of(self, dtype: int) -> float:
        return dict(zip(self.dtypes, self.initials, strict=False)).get(dtype, self.initials[0])

    def over(self, common: Parameter | None) -> Parameter:
        """A chip's own parameter keeps the dtypes and formats of the common one, unless it gives others."""
        merged = copy(self)
        if common:
            merged.dtypes, merged.layouts = self.dtypes or common.dtypes, self.layouts or common.layouts
        return merged


@bindings.native_class("OpAttrDef")
class Attribute(_Copied):
    def __init__(self, name: str) -> None:
        self.name = name
        self.option = REQUIRED
        self.kind = "Int"
        """The name of the method that declared it."""
        self.default: Any = None
        self.version = 0

    @property
    def is_optional(self) -> bool:
        return self.option == OPTIONAL


@bindings.native_class("OpAICoreConfig")
class Config(_Copied):
    def __init__(self) -> None:
        self.inputs: dict[str, Parameter] = {}
        self.outputs: dict[str, Parameter] = {}
        self.settings: dict[str, str] = {}


@bindings.native_class("OpAICoreDef")
class Definition(Native):
    def __init__(self, name: str) -> None:
        self.name = name
        self.location: Location | None = None
        """Of its OpDef. None while only its functions are registered."""
        self.common = Config()
        self.configs: dict[str, Config] = {}
        """By SoC. Each overrides parameters of `common`."""
        self.attributes: dict[str, Attribute] = {}
        self.functions: dict[str, HostFunction] = {}
        """By the method that registers it, such as `Tiling`, `Parse` or `InferShape`."""
        self.compile_info = NULL
        self.launches_when_empty = False
        self.falls_back = False
        self.groups: set[str] = set()
        """The attributes that name groups of devices."""
        self.served_chips: set[str] = set()
        """The SoCs for which HcclServerType was called."""

    def config_for(self, soc: str) -> Config:
        own, merged = self.configs.get(soc, Config()), Config()
        merged.settings = own.settings
        merged.inputs, merged.outputs = (
            common | {name: each.over(common.get(name)) for name, each in given.items()}
            for common, given in ((self.common.inputs, own.inputs), (self.common.outputs, own.outputs))
        )
        return merged


class Registry(dict[str, Definition]):
    def __missing__(self, name: str) -> Definition:
        return self.setdefault(name, Definition(name))


@bindings.native_class("OpImplRegisterV2")
class Registrar(Native):
    __slots__ = ("definition",)

    def __init__(self, definition: Definition) -> None:
        self.definition = definition


def _chained(*names: str) -> Callable[[Body], Body]:
    """For a setter, which returns its object. The body gets the Call first."""

    def register(change: Body) -> Body:
        @bindings.with_call(*names)
        def setter(call: Call, this: Any, *arguments: Any) -> Any:
            change(call, this, *arguments)
            return this

        return change

    return register


def _assigns(method: str, attribute: str, *value: Any) -> None:
    """The setter stores `value`, or else its first argument."""
    _chained(method)(lambda _, this, *arguments: setattr(this, attribute, (*value, *arguments)[0]))


def _report(call: Call, breaches: Iterable[rules.Breach]) -> None:
    for message, hint, is_common in breaches:
        call.report("note" if is_common else "warning", "param-definition", message, hint=hint)


@bindings.with_call("OpImplRegisterV2::OpImplRegisterV2")
def registrar(call: Call, name: Pointer) -> Registrar:
    return Registrar(call.session.state(Registry)[_text(name)])


@bindings.with_call("__Registered")
def registered(call: Call, name: Pointer, method: Pointer) -> HostFunction | Pointer:
    return call.session.state(Registry)[_text(name)].functions.get(_text(method), NULL)


@_chained("Tiling", "InferShape", "InferShapeRange", "InferDataType", "GenSimplifiedKey", "Parse")
def register_function(call: Call, this: Registrar, function: Any, extra: Any = None) -> None:
    if function:
        this.definition.functions[call.name] = function
    if call.name == "Parse":
        this.definition.compile_info = extra


@bindings.with_call("OpDef::Define")
def define(call: Call, name: Pointer) -> Pointer:
    definition = call.session.state(Registry)[_text(name)]
    definition.location = call.machine.locate(call.machine.current_site())
    return definition.address()


def _parameter(config: Config, name: Pointer, output: bool) -> Parameter:
    return (config.outputs if output else config.inputs).setdefault(_text(name), Parameter(_text(name), output))


bindings.plain("OpDef::Parameter")(lambda this, name, output: _parameter(this.common, name, output))
bindings.plain("OpDef::Functions")(Registrar)
bindings.plain("OpDef::FallBack")(lambda this: setattr(this, "falls_back", True))
bindings.with_call("OpDef::Check")(lambda call, this: _report(call, rules.of_definition(this)))


@bindings.with_call("OpDef::Attribute")
def attribute(call: Call, this: Definition, name: Pointer) -> Attribute:
    found = this.attributes.setdefault(_text(name), Attribute(_text(name)))
    _report(call, rules.of_attribute(found))
    return found


bindings.plain("OpAICoreConfig::OpAICoreConfig")(lambda *_: Config())
bindings.plain("OpAICoreConfig::Input")(lambda this, name: _parameter(this, name, False))
bindings.plain("OpAICoreConfig::Output")(lambda this, name: _parameter(this, name, True))
_chained("ExtendCfgInfo")(lambda _, this, key, value: this.settings.update({_text(key): _text(value)}))

_chained("SetTiling")(lambda _, this, function: this.functions.update(Tiling=function))
_chained("AddConfig")(lambda _, this, soc, config: this.configs.update({_text(soc).lower(): config.copy()}))
_chained("__AddFallbackConfig")(lambda _, this, soc, config: this.configs.setdefault(_text(soc).lower(), config.copy()))
_chained("Keep")(lambda _, this, method, function: this.functions.update({_text(method): function}))
bindings.plain("Kept")(lambda this, method: this.functions.get(_text(method), NULL))
bindings.plain("__AddGroup")(lambda this, name: this.groups.add(_text(name)))
bindings.plain("__ServeOn")(lambda this, soc: this.served_chips.add(_text(soc).lower()))
_assigns("LaunchWithZeroEleOutputTensors", "launches_when_empty")

bindings.plain("OpParamDef::OpParamDef")(lambda name: Parameter(_text(name)))
_assigns("ParamType", "option")
_assigns("Version", "version")


def _record(call: Call, this: Parameter, setter: str, count: int = 0) -> None:
    this.setters[setter] = count
    _report(call, rules.of_parameter(this, setter))


_chained("Called")(lambda call, this, setter, count: _record(call, this, _text(setter), count))


@_chained("Query")
def set_query(call: Call, this: Parameter, setter: Pointer, values: Pointer, count: int) -> None:
    this.queries[_text(setter)] = list(memoryview(values.read(4 * count)).cast("i")) if count else []
    _record(call, this, _text(setter), count)


@_chained("SetInitial")
def set_initial(call: Call, this: Parameter, at: int, value: float) -> None:
    this.initials[at:] = [value]


@_chained("Scalar", "ScalarList", "ValueDepend")
def pass_otherwise(call: Call, this: Parameter, *_: int) -> None:
    if not this.is_output:
        this.passed_as = {"Scalar": "scalar", "ScalarList": "scalars", "ValueDepend": "array"}[call.name]
    _record(call, this, call.name)


@_chained("OutputShapeDependOnCompute")
def shape_by_kernel(call: Call, this: Parameter) -> None:
    this.shaped_by_kernel = True
    _record(call, this, call.name)


@_chained("Types", "Formats")
def set_choices(call: Call, this: Parameter, values: Pointer, count: int, combined: bool) -> None:
    """Of a plain list and a combined one, the vendor's keeps the first."""
    choices, setter = (this.dtypes, "DataType") if call.name == "Types" else (this.layouts, "Format")
    if not choices or choices.combined == combined:
        choices[:] = memoryview(values.read(4 * count)).cast("i")
        choices.combined = combined
    _record(call, this, setter + "List" * combined, count)


@_chained("Follow")
def follow(call: Call, this: Parameter, name: Pointer, what: int) -> None:
    aspects = (FOLLOW_DTYPE, FOLLOW_FORMAT, FOLLOW_SHAPE) if what == FOLLOW_ALL else (what,)
    this.follows |= dict.fromkeys(aspects, _text(name))


bindings.plain("OpAttrDef::OpAttrDef")(lambda name: Attribute(_text(name)))
_assigns("AttrType", "option")
bindings.plain("IsRequired")(lambda this: this.option == REQUIRED)
bindings.plain("OpAttrDef::Name")(lambda this: c_string(this.name.encode()))


@_chained("Bool", "Float", "Int", "String", "ListBool", "ListFloat", "ListInt", "ListListInt")
def set_kind(call: Call, this: Attribute, default: Any = None) -> None:
    this.kind, this.default = call.name, _text(default) if isinstance(default, Pointer) else default


@bindings.plain("StartList")
def start_list(this: Attribute, inner: bool) -> None:
    this.default = [*this.default, []] if inner else []


@bindings.plain("Append")
def append(this: Attribute, value: Any) -> None:
    (this.default[-1] if this.kind == "ListListInt" else this.default).append(value)
