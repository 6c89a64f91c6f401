"""`@record` is `@dataclass(eq=False, repr=False)` for the compiler's hundred node classes, but quick to import.

A class's `__init__` is compiled when its first object is made.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import Field, field
from functools import cache
from types import CodeType, FunctionType
from typing import TYPE_CHECKING, Any, TypeVar

T = TypeVar("T")

if TYPE_CHECKING:
    from typing_extensions import dataclass_transform
else:

    def dataclass_transform(**_: Any) -> Callable[[T], T]:
        return lambda decorator: decorator


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    def first_time(self: T, *arguments: Any, **named: Any) -> None:
        cls.__init__ = _initializer(cls, names)  # type: ignore[method-assign]
        cls.__init__(self, *arguments, **named)

    names = (*getattr(cls, "__match_args__", ()), *cls.__annotations__)
    cls.__match_args__, cls.__init__ = names, first_time  # type: ignore[attr-defined, method-assign, assignment, misc]
    return cls


@cache
def _assigning(count: int) -> CodeType:
    """Renaming its variables is much quicker than compiling."""
    names = [f"field{at}" for at in range(count)]
    lines = [f"def __init__({', '.join(['self', *names])}):", *(f" self.{name} = {name}" for name in names), " pass"]
    code: CodeType = compile("\n".join(lines), "<record>", "exec").co_consts[0]
    return code


def _initializer(cls: type, names: tuple[str, ...]) -> Any:
    if not any(isinstance(getattr(cls, name, None), Field) for name in names):
        code = _assigning(len(names)).replace(co_varnames=("self", *names), co_names=names)
        return FunctionType(code, {}, "__init__", tuple(getattr(cls, name) for name in names if hasattr(cls, name)))
    defaults = {f"default_{name}": getattr(cls, name) for name in names if hasattr(cls, name)}
    parameters = (f"{name}=default_{name}" if hasattr(cls, name) else name for name in names)
    lines = [f"def __init__(self, {', '.join(parameters)}):"]
    for name in names:
        made = isinstance(getattr(cls, name, None), Field)
        lines.append(f" self.{name} = {name}" + f".default_factory() if {name} is default_{name} else {name}" * made)
    exec("\n".join(lines), defaults)
    return defaults["__init__"]


def replace(original: T, /, **changes: Any) -> T:
    """A new record with the fields of the original, but for these."""
    names: tuple[str, ...] = original.__match_args__  # type: ignore[attr-defined]
    return type(original)(**{name: getattr(original, name) for name in names} | changes)
