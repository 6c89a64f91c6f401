"""Signatures, specialisations of function templates, and finding and analysing a function's definition."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ascendc_emu.diagnostics import CompileError, Diagnostic, LimitExceeded, Location, Stop, Unsupported
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Variable
from ascendc_emu.passes import (
    classes,
    constants,
    constraints,
    conversions,
    deduction,
    dropped_work,
    initialization,
    jumps,
    lookup,
    queries,
    special_members,
    statements,
    templates,
    type_ids,
    variables,
)
from ascendc_emu.passes.entities import (
    CONSTRUCTOR,
    DESTRUCTOR,
    ClassEntity,
    FunctionEntity,
    FunctionTemplate,
    Given,
    Overloads,
    Written,
)
from ascendc_emu.passes.scopes import Body, ClassScope, Namespace, Scope, enclosing_namespace
from ascendc_emu.records import replace

MOST_CALL_DEPTH = 1000
"""Of templates that instantiate one another through calls."""


def signature(function: FunctionEntity) -> t.FunctionType:
    """The function's type. A deduced result is `void` here until the body has been analysed."""
    if not function.has_signature:
        syntax = function.syntax
        parameters = type_ids.parameter_types(syntax, function.scope)
        types = tuple(type_ids.adjusted(type) for _, each in parameters for type in each)
        function.parameter_names = [parameter.name for parameter, each in parameters for _ in each]
        function.defaults = [parameter.default for parameter, each in parameters for _ in each]
        function.deduces_result = bool(type_ids.placeholder(syntax.inner))
        result = t.VOID
        if not function.deduces_result:
            may_use_parameters = not isinstance(type_ids.leaf(syntax.inner), s.KeywordType)
            result = type_ids.resolve(
                syntax.inner, parameter_scope(function)[0] if may_use_parameters else function.scope
            )
        function.type = result.function(types, syntax.variadic)
        function.has_signature = True
        _inherit_defaults(function)
    return function.type


def _inherit_defaults(function: FunctionEntity) -> None:
    """A later declaration adds its default arguments to those of the earlier ones."""
    siblings = function.written.scope.home.names.get(function.name)
    if isinstance(siblings, Overloads) and function in siblings.candidates and any(function.defaults):
        for other in siblings.candidates[: siblings.candidates.index(function)]:
            if isinstance(other, FunctionEntity) and signature(other).parameters == function.type.parameters:
                function.defaults = [
                    own or earlier for own, earlier in zip(function.defaults, other.defaults, strict=True)
                ]


def take_later_defaults(function: FunctionEntity) -> None:
    """A member's definition outside its class may add default arguments."""
    home = function.written.scope.home
    for written, scope, _ in out_of_line(home.cls, function.name) if isinstance(home, ClassScope) else ():
        if (other := _redeclared(function, written, scope)) and _same(other, function):
            function.defaults = [own or later for own, later in zip(function.defaults, other.defaults, strict=True)]


def redeclares_library(function: FunctionEntity) -> bool:
    """Whether this has the name of a function of the C library, as in `extern "C" int puts(const char*);`."""
    declared = function.scope.unit.headers.names[""].get(function.qualified_name, ())
    return any(header.startswith("libc/") for header, _ in declared)


def result_type(function: FunctionEntity) -> t.Type:
    signature(function)
    if function.deduces_result:
        definition(function)
    if function.definition and function.definition.result_failure:
        raise function.definition.result_failure
    if function.deduces_result:
        defined = function.definition
        if defined is None or defined.deduces_result:
            raise CompileError(f"the result type of '{function}' is not deduced yet", function.location)
        function.type, function.deduces_result = defined.type, False
    return function.type.result


def parameter_scope(function: FunctionEntity) -> tuple[Scope, list[Variable]]:
    scope = Scope(function.scope)
    owner = function.owner
    this = n.Self(owner.qualified(t.CONST * function.syntax.const)) if owner else None
    scope.body = Body(function, this)
    if isinstance(owner, ClassEntity) and owner.captures and owner.captures.body:
        scope.body.this = owner.captures.body.this
    declared = []
    for parameter, types in type_ids.parameter_types(function.syntax, function.scope):
        types = [
            type if isinstance(type, t.Reference) or t.decayed(type) is type.bare else t.decayed(type) for type in types
        ]
        each = [Variable(parameter.name, function.passed_as(type), parameter.location) for type in types]
        if parameter.name:
            scope.names[parameter.name] = t.Pack(tuple(each)) if parameter.pack else each[0]
        declared += each
    scope.body.variables.update(declared)
    return scope, declared


def specialization(template: FunctionTemplate, arguments: dict[str, t.Argument]) -> FunctionEntity:
    key = tuple(arguments.values())
    if (found := template.instances.get(key)) is None:
        function = _instance(template.name, template.written, template.parameters, arguments, template.written.scope)
        function.template = template
        function.scope.unit.count_instance(function.location)
        try:
            with function.scope.unit.instantiating(function.location):
                signature(function)
            found = template.instances[key] = function
        except CompileError as error:
            found = template.instances[key] = error
    if isinstance(found, Stop):
        raise found
    return found


def specialized(template: FunctionTemplate, arguments: Sequence[Given], location: Location) -> FunctionEntity:
    """The instance for a list of explicit arguments."""
    given = templates.by_name(template.parameters, arguments, location)
    return specialization(template, templates.bind(template.parameters, given, template.written.scope, location))


def _instance(
    name: str, written: Written, parameters: list[s.Parameter], arguments: dict[str, t.Argument], parent: Scope
) -> FunctionEntity:
    function = FunctionEntity(name, written, templates.scope_with(parameters, arguments, parent))
    function.own_arguments = arguments
    function.arguments |= arguments
    return function


def synthesized(scope: Scope, name: str, type: t.FunctionType, location: Location, specifier: str) -> FunctionEntity:
    """A function that the language itself adds. The caller gives it its parameters and its body."""
    declarator = s.Declarator(None, s.FunctionType(s.Empty(), [], const=True))
    declarator.location = location
    declaration = s.Declaration(frozenset({"constexpr", specifier}), s.Empty(), [declarator])
    function = FunctionEntity(name, Written([], declaration, declarator, scope), scope)
    function.type, function.has_signature, function.analysed, function.definition = type, True, True, function
    return function


def use(function: FunctionEntity, scope: Scope, location: Location) -> None:
    """Note a call, or the taking of an address."""
    if function.deleted:
        raise CompileError(f"'{function}' is deleted", location)
    signature(function)
    caller = scope.body.function if scope.body else None
    constraints.check(function, location)
    if scope.unevaluated:
        return
    if caller:
        caller.callees[function] = None
    if not function.used:
        if function.header and not function.has_body:  # The library's body may look inside what it is given.
            for type in map(t.referred, (*function.type.parameters, function.type.result)):
                if isinstance(type.bare, ClassEntity):
                    classes.try_complete(type.bare)
        function.used, function.requested_at, function.requested_by = True, location, caller
        function.depth = caller.depth + 1 if caller and function.arguments else 0
        if function.depth > MOST_CALL_DEPTH:
            raise LimitExceeded(f"template instantiations nest more than {MOST_CALL_DEPTH} deep", location)
        if not function.is_kernel and not function.refusal:
            scope.unit.pending.append(function)


def definition(function: FunctionEntity) -> FunctionEntity | None:
    """The declaration of this function that has the body, analysed. None if this unit has none."""
    if function.definition is None:
        signature(function)
        function.definition = next((each for each in _definitions(function) if _same(each, function)), None)
    defined = function.definition
    if defined and not defined.analysed:
        defined.analysed, defined.definition = True, defined
        if defined is not function:
            defined.requested_at, defined.requested_by = function.requested_at, function.requested_by
            defined.slot, defined.depth, defined.template = function.slot, function.depth, function.template
            defined.attributes = function.attributes | defined.attributes
            function.callees[defined] = None
        with defined.scope.unit.instantiating(defined.location):
            _analyse(defined)
        dropped_work.mark(defined)
    return defined


def _same(candidate: FunctionEntity, function: FunctionEntity) -> bool:
    if candidate is function:
        return True
    try:
        type = signature(candidate)
    except CompileError:
        if function.template:
            return False
        raise
    same_result = type.result is function.type.result or not (function.template or function.name == "operator cast")
    return type.parameters == function.type.parameters and same_qualifiers(candidate, function) and same_result


def same_qualifiers(first: FunctionEntity, second: FunctionEntity) -> bool:
    return (first.syntax.const, first.syntax.reference) == (second.syntax.const, second.syntax.reference)


def _definitions(function: FunctionEntity) -> Iterator[FunctionEntity]:
    """Whatever might be the function's definition, explicit specialisations first."""
    home = function.written.scope.home
    siblings = home.names.get(function.name)
    if isinstance(home, Namespace) and function.header:
        siblings = home.shipped_names.names.get(function.name)
    outside = list(out_of_line(home.cls, function.name)) if isinstance(home, ClassScope) else []
    if isinstance(siblings, Overloads) and function.template:
        specialized = [(written, written.scope, True) for written in _specializations(siblings, function)]
        outside = specialized + outside
    for written, scope, explicit in outside:
        if explicit and (found := _redeclared(function, written, scope)):
            yield found
    if function.has_body or function.special or function.written.declarator.marker == "default":
        yield function
    for written, scope, explicit in outside:
        if not explicit and (found := _redeclared(function, written, scope)):
            yield found
    for other in siblings.candidates if isinstance(siblings, Overloads) else ():
        if other.written.declarator.body and (found := _redeclared(function, other.written, other.written.scope)):
            yield other if isinstance(other, FunctionEntity) else found


def _specializations(siblings: Overloads, function: FunctionEntity) -> list[Written]:
    """The explicit specialisations that might be this instance. A kernel may have one for each of many tiling keys."""
    index = siblings.specializations
    while index.get(None):
        written = index[None].pop()
        assert written.declarator.name is not None
        given = templates.evaluate_arguments((written.declarator.name.parts[-1].arguments or [])[:1], written.scope)
        index.setdefault(_index_key(given[0]) if given else ..., []).append(written)
    first = next(iter(templates.flat(list(function.own_arguments.values()))), None)
    return index.get(first.value if isinstance(first, t.Value) else first, []) + index.get(..., [])


def _index_key(argument: Given) -> object:
    argument = constants.as_expression(argument) if isinstance(argument, t.Value) else argument
    if isinstance(argument, n.Expression):
        value = conversions.value_of(argument)
        return value.value if isinstance(value, n.Constant) and value.value >= 0 else ...
    return argument if isinstance(argument, t.Type) else ...


def _redeclared(function: FunctionEntity, written: Written, scope: Scope) -> FunctionEntity | None:
    """The function as `written` declares it, if their template parameters agree."""
    declarator = written.declarator
    if not isinstance(declarator.type, s.FunctionType) or not (declarator.body or declarator.marker):
        return None
    own = list(function.own_arguments.values())
    parameters = written.heads[-1] if written.heads else []
    if bool(written.heads) != bool(function.template) or (parameters and len(parameters) != len(own)):
        return None
    if written.heads and not parameters:
        assert declarator.name is not None and function.template is not None
        given = templates.evaluate_arguments(declarator.name.parts[-1].arguments or [], scope)
        for parameter, argument, actual in zip(function.template.parameters, given, own, strict=False):
            if templates.convert_argument(parameter, argument, function.scope, declarator.location) != actual:
                return None
    elif any(
        (each.type is None) == isinstance(actual, t.Value)
        for each, actual in zip(parameters, own, strict=True)
        if not each.pack
    ):
        return None
    arguments = {templates.name_of(each, index): own[index] for index, each in enumerate(parameters)}
    try:
        templates.bind(parameters, arguments, scope, declarator.location)
    except CompileError:
        return None
    specifiers = written.declaration.specifiers | (function.specifiers & {"static"})
    declaration = replace(written.declaration, specifiers=specifiers)
    found = FunctionEntity(function.name, Written([], declaration, declarator, function.written.scope), scope)
    found.scope = templates.scope_with(parameters, arguments, scope) if parameters else scope
    found.arguments, found.own_arguments = function.arguments, function.own_arguments
    return found


def out_of_line(cls: ClassEntity, name: str) -> Iterator[tuple[Written, Scope, bool]]:
    """Each definition of a member outside its class, without the class's template heads.

    With it come the scope of its names, and whether it is an explicit specialisation.
    """
    path = [cls]
    while isinstance(path[0].home, ClassScope):
        path.insert(0, path[0].home.cls)
    name = cls.simple_name if name == CONSTRUCTOR else name
    kept = [(written, len(path)) for written in cls.out_of_line.get(name, [])]
    for at, each in enumerate(path):
        kept += [(written, at) for written in each.template.out_of_line.get(name, [])] if each.template else []
    for written, first in kept:
        if found := _within(written, path, first):
            yield *found, any(not head for head in written.heads)


def _within(written: Written, path: list[ClassEntity], first: int) -> tuple[Written, Scope] | None:
    """If it defines a member of the last of these nested classes. From `first` on, they have yet to be matched."""
    assert written.declarator.name is not None
    parts = written.declarator.name.parts[:-1][first - len(path) :] if first < len(path) else []
    if [part.text for part in parts] != [each.simple_name for each in path[first:]]:
        return None
    scope, heads = _inside(path[-1], written.scope), written.heads
    for at, cls in enumerate(path):
        if cls.template and at >= first:
            own_head = bool(heads) and not _is_explicit_instance(cls)
            parameters, heads = (heads[0], heads[1:]) if own_head else ([], heads)
            pattern, actuals = parts[at - first].arguments or [], templates.own_arguments(cls)
            bound = deduction.match_specialization(
                cls.template, parameters, pattern, written.scope if at == first else scope, actuals
            )
            if bound is None:
                return None
            scope = templates.scope_with(parameters, bound, scope)
        scope = ClassScope(scope, cls)
    return replace(written, heads=heads), scope


def _inside(cls: ClassEntity, scope: Scope) -> Scope:
    """A definition written outside the class's namespace still sees that namespace."""
    namespace = enclosing_namespace(cls.home).home
    if namespace is scope.home:
        return scope
    inner = Scope(namespace)
    inner.horizon = scope.horizon
    return inner


def _is_explicit_instance(cls: ClassEntity) -> bool:
    assert cls.template is not None
    return tuple(templates.own_arguments(cls)) in cls.template.explicit


def _analyse(function: FunctionEntity) -> None:
    scope, function.parameters = parameter_scope(function)
    body = scope.body
    assert body is not None
    for parameter in function.parameters:
        if not isinstance(parameter.type, t.Reference):
            classes.require_complete(parameter.type, parameter.location)
    if function.is_constructor and function.has_body and function.owner and function.owner.is_native:
        raise Stop(f"'{function}' cannot have a body, since its class is native", function.location)
    body.result = None if function.deduces_result else function.type.result
    if function.written.declarator.marker == "default" and not function.special:
        function.special = special_members.kind_of(function)
    before = statements.guarded(lambda: special_members.prologue(function, scope), scope, function.location)
    braces = function.written.declarator.body
    block = statements.block(braces, scope) if braces else n.Block([])
    after = statements.guarded(lambda: special_members.epilogue(function, scope), scope, function.location)
    statements.finish_function(block, body, scope)
    block.statements[:0] = _guards(function, scope)
    if after and body.returns:
        block = jumps.leaving_by_goto(block)
    if function.is_constructor and block.statements:
        block = special_members.undone_by_exceptions(block, function, scope)
    function.body = n.Block([*before, block, *after]) if before or after else block
    if scope.unit.side == "host" and not function.header:
        function.body = _terminating(function, function.body)
    function.result_failure = body.failure if body.result is None else None
    deduced(function, body.result or t.VOID)
    if function.is_kernel:
        scope.unit.kernels.append(function)


def _terminating(function: FunctionEntity, body: n.Block) -> n.Block:
    """No exception leaves a `noexcept` function, nor a destructor that does not say otherwise."""
    is_stated = "noexcept" in function.attributes
    if "constexpr" in function.specifiers or not (is_stated or (function.name == DESTRUCTOR and function.has_body)):
        return body
    may_throw = (n.Throw, n.Call) if is_stated else n.Throw
    try:
        if not any(isinstance(each, may_throw) for each in n.walk(body)) or not queries.is_noexcept(function):
            return body
    except Unsupported:  # Its condition asks about a library call.
        return body
    message = f"an exception leaves '{function}', which is noexcept"
    ending = n.Refuse(Diagnostic("error", "assert-terminate", message, function.location))
    return n.Block([n.Try(body, [n.Handler(None, n.Block([ending]))])])


def _guards(function: FunctionEntity, scope: Scope) -> list[n.Statement]:
    """A shipped class `__guard_of_X` gives the attribute X its meaning: an object of it lives as long as the call."""
    found: list[n.Statement] = []
    for name in () if function.header else function.attributes:
        guard = lookup.forced(lookup.member(scope.unit.root, f"__guard_of_{name}"))
        if isinstance(guard, t.Type):
            value = initialization.default(guard, scope, function.location)
            found += variables.hidden_variable("guard", guard, value, scope, function.location)[1]
    return found


def deduced(function: FunctionEntity, result: t.Type) -> None:
    function.type = result.function(function.type.parameters, function.type.variadic)
    function.deduces_result = False
