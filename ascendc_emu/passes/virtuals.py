"""Virtual functions."""

from __future__ import annotations

from ascendc_emu.diagnostics import CompileError, Unsupported
from ascendc_emu.frontend.names import CONVERSION
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Function, Variable
from ascendc_emu.passes import classes, functions, queries, special_members
from ascendc_emu.passes.entities import DESTRUCTOR, ClassEntity, FunctionEntity, key_of


def _overrides(function: Function, other: Function) -> bool:
    return bool(function.owner and other.owner and function.owner.distance_to(other.owner))


def _pure_one(*candidates: Function) -> Function | None:
    entities = (each for each in candidates if isinstance(each, FunctionEntity))
    return next((each for each in entities if each.written.declarator.marker == "pure"), None)


def _either(cls: ClassEntity, first: Function, second: Function) -> Function:
    """An object has one function for each slot, so it cannot tell through which of two bases it is called."""
    refusal = Unsupported(f"a virtual call that may mean '{first}' or '{second}' is not modelled", cls.location)
    function = functions.synthesized(cls.scope, first.name, first.type, cls.location, "virtual")
    function.parameters = [Variable("argument", type, cls.location) for type in first.type.parameters]
    function.slot, function.body = first.slot, n.Block([n.Refuse(refusal.diagnostic)])
    return function


def collect(cls: ClassEntity) -> None:
    """Find the final overrider of each slot."""
    for base in cls.direct_bases:
        for slot, inherited in base.virtuals.items():
            known = cls.virtuals.setdefault(slot, inherited)
            if _overrides(inherited, known):
                cls.virtuals[slot] = inherited
            elif known is not inherited and not _overrides(known, inherited) and known.name != DESTRUCTOR:
                cls.virtuals[slot] = _pure_one(known, inherited) or _either(cls, known, inherited)
    inherited_names = {function.name for function in cls.virtuals.values()}
    for function in classes.member_functions(cls):
        if isinstance(function, FunctionEntity) and (
            "virtual" in function.specifiers or function.name in inherited_names
        ):
            parameters = key_of(t.Pack(functions.signature(function).parameters))
            slot = f"{function.name}({parameters}){function.syntax.const}{function.syntax.reference}"
            slot += key_of(function.type.result) * (function.name == CONVERSION)
            if overridden := cls.virtuals.get(slot):
                _check_result(function, overridden)
            if "virtual" in function.specifiers or overridden:
                function.slot = slot
                cls.virtuals[slot] = function
    if DESTRUCTOR in inherited_names and DESTRUCTOR not in cls.scope.names:
        implicit = special_members.implicit(cls, "destructor")
        implicit.slot = next(slot for slot, function in cls.virtuals.items() if function.name == DESTRUCTOR)
        cls.virtuals[implicit.slot] = implicit
    if cls.virtuals:
        cls.virtuals[queries.TYPE_SLOT] = queries.type_function(cls)


def _check_result(function: FunctionEntity, overridden: Function) -> None:
    """Pointers or references to classes may differ, as covariant results do."""
    own, other = function.type.result.bare, overridden.type.result.bare
    to_classes = all(
        isinstance(each, (t.Pointer, t.Reference)) and isinstance(each.target.bare, t.Class) for each in (own, other)
    )
    if own is not other and not overridden.header and not (to_classes and type(own) is type(other)):
        raise CompileError(
            f"'{function}' returns '{own}', but overrides a function that returns '{other}'", function.location
        )


def pure(cls: ClassEntity) -> Function | None:
    return _pure_one(*cls.virtuals.values())
