"""Variables and functions."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ascendc_emu.diagnostics import Location
from ascendc_emu.ir.types import Argument, Class, FunctionType, Reference, Type, is_scalar

if TYPE_CHECKING:
    from ascendc_emu.ir.nodes import Block, Constant, Expression


class Variable:
    is_per_thread = False
    tells_side = False
    """Whether it is a shipped constant that says which kind of core this is."""

    def __init__(self, name: str, type: Type, location: Location) -> None:
        self.name = name
        self.type = type
        self.location = location
        self.key = ""
        """Set for a variable of static storage, and the same in every translation unit that shares it."""
        self.constant: Constant | None = None
        """The value of a constant scalar, which needs no storage."""
        self.deferred: Expression | None = None
        """The initialiser of a `const` scalar that is evaluated early only if a constant expression needs it."""
        self.initializer: Expression | None = None
        """Of a variable of static storage. One that is only declared has none."""
        self.on_first_pass = False
        """Whether it is a static local that is initialised when control first passes its declaration."""
        self.destructor: Function | None = None
        self.address_taken = False
        self.assignments = 0

    def __str__(self) -> str:
        return self.name


class Function:
    """A function of a shipped header that has no body is native: Python code of the library stands for it."""

    type: FunctionType
    attributes: Mapping[str, object]
    """By name. Only the passes read their arguments."""

    def __init__(self, name: str, qualified_name: str, location: Location) -> None:
        self.name = name
        self.qualified_name = qualified_name
        """With no template arguments anywhere, as in `AscendC::LocalTensor::GetValue`."""
        self.location = location
        self.owner: Class | None = None
        """The class of `this`. A static member has none."""
        self.is_constructor = False
        self.special = ""
        """Which special member function it is, if the compiler and not the user provides it."""
        self.slot = ""
        """Set for a virtual function, and shared by its overriders."""
        self.arguments: dict[str, Argument] = {}
        """Its own template arguments, and those of the classes around it."""
        self.parameter_names: list[str] = []
        self.parameters: list[Variable] = []
        self.body: Block | None = None
        self.constants: set[Variable] = set()
        """The constant scalars that its body names. They are folded away, but a debugger still shows them."""
        self.header = ""
        """The shipped header that declares it, if one does."""
        self.refusal = ""
        """Why the target cannot run this instantiation of a native function, although it compiles."""

    @property
    def key(self) -> str:
        """The same in every translation unit that shares the function."""
        raise NotImplementedError

    @property
    def is_kernel(self) -> bool:
        raise NotImplementedError

    def passed_as(self, type: Type) -> Type:
        """Shipped functions take a `const` reference to a scalar by value, which spares the caller a box."""
        by_value = isinstance(type, Reference) and type.target.const and is_scalar(type.target)
        return type.target if isinstance(type, Reference) and by_value and self.header and not self.slot else type
