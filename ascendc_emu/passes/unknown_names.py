"""The error for a name that was not found: `unsupported` if the real toolchain has it, else the nearest one."""

from __future__ import annotations

from ascendc_emu.diagnostics import CompileError, Location, Stop, Unsupported
from ascendc_emu.frontend import other_chips, real_names
from ascendc_emu.ir import types as t
from ascendc_emu.passes import lookup
from ascendc_emu.passes.entities import ClassEntity, EnumEntity
from ascendc_emu.passes.scopes import ClassScope, Namespace, Scope


class UnknownName(CompileError):
    """Most are swallowed by SFINAE or by the parser's guesses, so the suggestion is worked out only on request."""

    default_code = "compile-unknown-name"

    def __init__(self, message: str, location: Location, name: str, owner: str, scopes: list[Scope]) -> None:
        super().__init__(message, location)
        self.name = name
        self.owner = owner
        """The class, enumeration or namespace that it was looked for in. Empty for a plain name."""
        self._scopes = scopes

    def suggest(self) -> None:
        known: set[str] = set()
        for scope in self._scopes:
            known.update(scope.names, scope.cls.unparsed if isinstance(scope, ClassScope) else ())
            if isinstance(scope, Namespace):
                for header, _ in scope.unit.headers.names.get(scope.path, {}).get(self.name, ()):
                    self.diagnostic.hint = f"it is declared in <{header.removeprefix('std/').removeprefix('libc/')}>"
                    return
                known.update(scope.unit.headers.names.get(scope.path, ()))
            known.update(real_names.by_owner().get(_prefix(scope), ()))
        others = sorted(known - {self.name})
        nearest = _nearest(self.name, others)
        if not nearest and (owner := _other_owner(self.name)):
            self.diagnostic.hint = f"it is a member of {owner}"
        elif nearest := nearest or _alike(self.name, others, 0.65):
            self.diagnostic.hint = f"did you mean '{nearest}'?"


def _alike(name: str, known: list[str], likeness: float) -> str | None:
    from difflib import get_close_matches

    letters = set(name)  # A name that shares under half of them is not worth difflib's time.
    known = [
        each for each in known if 2 * len(letters.intersection(each)) >= len(letters) and len(each) < 3 * len(name)
    ]
    return next(iter(get_close_matches(name, known, 1, likeness)), None)


def _nearest(name: str, known: list[str]) -> str | None:
    """A misspelling, else a shorter or longer form: `Mul` for `Multiply`, `Duplicate` for `Dup`, `LT` for `CMP_LT`."""
    known = sorted(known, key=len)
    forms = [
        *(each for each in known if each.lower() == name.lower()),
        *filter(None, [_alike(name, known, 0.8)]),
        *(each for each in reversed(known) if (len(each) > 2 and name.startswith(each)) or name.endswith("_" + each)),
        *(each for each in known if len(name) > 2 and each.startswith(name)),
    ]
    return next(iter(forms), None)


def _other_owner(name: str) -> str | None:
    """The class of the library that does have such a member."""
    owners = (owner.split("::") for owner, names in real_names.by_owner().items() if owner and name in names)
    found = {parts[1] for parts in owners if len(parts) == 2}
    return " and ".join(sorted(found)) if 0 < len(found) <= 3 else None


def _prefix(scope: Scope) -> str | None:
    if isinstance(scope, Namespace):
        return scope.path
    return scope.cls.template_name if isinstance(scope, ClassScope) else None


def _class_scopes(cls: ClassEntity) -> list[Scope]:
    return [cls.scope, *(scope for base in cls.direct_bases for scope in _class_scopes(base))]


def error(name: str, owner: object, scope: Scope, location: Location) -> Stop:
    bare = owner.bare if isinstance(owner, t.Type) else owner
    scopes: list[Scope] = []
    prefixes: list[str | None] = []
    if isinstance(bare, Namespace):
        scopes = [bare, *bare.nominated, *bare.shipped_names.nominated]
        message = f"no member named '{name}' in " + (
            f"namespace '{bare.path}'" if bare.path else "the global namespace"
        )
    elif bare is not None:
        scopes = _class_scopes(bare) if isinstance(bare, ClassEntity) else []
        if isinstance(bare, EnumEntity):
            scopes, prefixes = [bare.scope], [bare.name]
        message = f"no member named '{name}' in '{bare}'"
    else:
        outer: Scope | None = scope
        while outer and not isinstance(outer, Namespace):
            scopes += _class_scopes(outer.cls) if isinstance(outer, ClassScope) else [outer]
            outer = outer.parent
        scopes += lookup.visible_namespaces(scope)
        message = f"use of undeclared identifier '{name}'"
    for prefix in [*prefixes, *map(_prefix, scopes)]:
        qualified = f"{prefix}::{name}" if prefix else name
        if (
            prefix is not None
            and qualified in real_names.names()
            and name not in scope.unit.headers.names.get(prefix, ())
        ):
            target = scope.unit.target
            if scope.unit.side != "host" and (other := other_chips.having(prefix, name, target)):
                problem, hint = f"'{qualified}' does not exist on {target.name}", f"{other.name} has it"
                return CompileError(problem, location, code="compile-api-constraint", hint=hint)
            return Unsupported(f"'{qualified}' is not modelled", location, code="unsupported-api")
    if name.startswith("__builtin_"):
        return Unsupported(f"'{name}' is not modelled", location, code="unsupported-api")
    return UnknownName(message, location, name, bare.path if isinstance(bare, Namespace) else str(bare or ""), scopes)
