"""Refuses a use of a private or protected member of the user's classes, other than a type.

It errs towards allowing: a friend is known by its simple name, and a name that a using-declaration has brought into any
class is never refused.
"""

from __future__ import annotations

from collections.abc import Iterator

from ascendc_emu.diagnostics import CompileError, Location
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import types as t
from ascendc_emu.passes.entities import ClassEntity
from ascendc_emu.passes.scopes import AliasScope, ClassScope, Scope

_ANYONE = "*"


def note(cls: ClassEntity, member: s.Node, section: str) -> None:
    """Record a member declaration that stands in a `public`, `protected` or `private` section."""
    while isinstance(member, s.Template):
        member = member.declaration
    if isinstance(member, s.Using):
        cls.scope.unit.redeclared_members.add(member.target.text)
        if member.following:
            note(cls, member.following, section)
    if (
        cls.header
        or not isinstance(member, s.Declaration)
        or (section == "public" and "friend" not in member.specifiers)
    ):
        return
    named = [(each.name.text, each) for each in member.declarators if each.name]
    if "friend" in member.specifiers:
        # Without `class`, the name may be an alias or a template parameter.
        written = member.type.name.text if isinstance(member.type, s.NamedType) and member.type.key else _ANYONE
        cls.friends.update([name for name, _ in named] or [written])
    elif section != "public":
        cls.restricted.update(
            {each if isinstance(each.type, s.FunctionType) else name: section for name, each in named}
        )


def _around(scope: Scope | None) -> Iterator[ClassEntity | str]:
    """The classes that the code here is part of, and the names of the functions."""
    while scope:
        if scope.body and scope.body.function:
            yield from (scope.body.function.name, scope.body.function.qualified_name.rpartition("::")[2])
        if isinstance(scope, AliasScope):
            yield scope.name
        inner = scope
        while isinstance(inner, ClassScope):
            yield inner.cls
            inner = inner.cls.home
        scope = scope.parent


def check(owner: object, member: object, name: str, through: t.Type | None, scope: Scope, location: Location) -> None:
    """`member` is a key of `owner.restricted`, and `through` the type of the object."""
    if not isinstance(owner, ClassEntity) or member not in owner.restricted:
        return
    if scope.body and scope.body.function and scope.body.function.owner is owner:
        return
    if (scope.shipped and not scope.unevaluated) or name in scope.unit.redeclared_members:
        return
    section = owner.restricted[member]
    granting = [owner]
    if section == "protected" and through and isinstance(through.bare, ClassEntity):
        granting += [cls for cls, _ in through.bare.ancestors() if isinstance(cls, ClassEntity)]
    for each in _around(scope):
        if isinstance(each, ClassEntity):
            derives = section == "protected" and each.distance_to(owner) is not None
            if derives or each.template_name == owner.template_name:
                return
            each = each.simple_name
        if any(each in cls.friends or _ANYONE in cls.friends for cls in granting):
            return
    raise CompileError(f"'{name}' is a {section} member of '{owner}'", location)
