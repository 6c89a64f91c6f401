"""A call that comes again with the same arguments goes straight to its instruction and its NumPy call.

The ordinary body stays the definition. Just before it issues, it may `offer` a recipe: a function that issues and
computes the same again. If the body had nothing to report, `remembered` keeps that under the call's arguments, with the
buffer of its local tensor, so that the next block finds it too. `--plain` keeps none.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable
from functools import cache
from types import CodeType
from typing import Any

from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.binding import Body, Call
from ascendc_emu.machine.device import Machine
from ascendc_emu.runtime.types import IntegerType, NativeType, StructType

Recipe = Callable[..., bool | None]
"""It takes the argument that varies, if there is one. It gives True, having done nothing, to leave the call to the body."""

_WRAPPER = """def run({parameters}):
    recipe = {holder}.buffer.recipes.get(key := (learn, {key}))
    if recipe is None or recipe({passed}):
        learn(key, {holder}, {parameters})"""


class Offering:
    """What the bodies of one API function share."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.offered: tuple[int, Callable[..., Recipe | None], tuple[Any, ...]] | None = None

    def offer(self, make: Callable[..., Recipe | None], *arguments: Any) -> None:
        """`make` is called with these only if the recipe is wanted, once the body has returned."""
        self.offered = self.machine.reports, make, arguments

    def follow(self, recipe: Recipe) -> None:
        """Offer a recipe that is ready, and make this call by it."""
        self.offer(lambda: recipe)
        recipe()


@cache
def _compiled(text: str) -> CodeType:
    return compile(text, "<recipe>", "exec")


def remembered(
    call: Call,
    owner: Offering,
    body: Body,
    varying: str = "",
    unread: Collection[str] = (),
    modes: Callable[..., Hashable] | None = None,
) -> Body:
    """The body, which must do nothing that its recipe does not, with the look-up written out for its parameters.

    The recipe gets the parameter that is `varying`, or its offset if it is a tensor. `modes` gets the one that is a
    pointer, if any, and gives what else the recipe depends on. `unread` are fields that the body does not look at.
    """
    machine, names = call.machine, [f"a{at}" for at in range(len(call.names))]
    key: list[str] = []
    holder = passed = pointer = ""
    for given, name in zip(call.names, names, strict=True):
        type = call.type_of(given)
        if isinstance(type, NativeType) and type.cls is Tensor:
            if given == varying:
                key, passed = [*key, f"{name}.buffer"], f"{name}.offset"
            else:
                key, holder = [*key, *[f"{name}.buffer"] * bool(holder), f"{name}.offset"], holder or name
        elif given == varying:
            passed = name
        elif isinstance(type, IntegerType):
            key.append(name)
        elif isinstance(type, StructType):
            fields = [each for each in type.fields if each.attribute not in unread]
            if not all(isinstance(each.type, IntegerType) for each in fields):
                return body
            key += [f"{name}.{each.attribute}" for each in fields]
        elif modes and not pointer and not type.is_number:
            pointer = name
        else:
            return body
    if machine.plain or not holder:
        return body

    def learn(known: Hashable, tensor: Tensor, *arguments: Any) -> None:
        reports, owner.offered = machine.reports, None
        body(*arguments)
        offered, owner.offered = owner.offered, None
        if offered and offered[0] == reports and (recipe := offered[1](*offered[2])):
            tensor.buffer.keep(known, recipe)

    key += [f"modes({pointer})"] * bool(modes)
    text = _WRAPPER.format(parameters=", ".join(names), holder=holder, key=", ".join(key), passed=passed)
    scope: dict[str, Any] = {"learn": learn, "modes": modes}
    exec(_compiled(text), scope)
    found: Body = scope["run"]
    return found
