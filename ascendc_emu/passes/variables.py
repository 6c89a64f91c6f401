"""Variables: local ones, and those of static storage."""

from __future__ import annotations

import contextlib

from ascendc_emu.diagnostics import CompileError, Location, Unsupported
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Variable
from ascendc_emu.passes import (
    bindings,
    classes,
    constants,
    conversions,
    declarations,
    deduction,
    expressions,
    functions,
    initialization,
    lookup,
    ordering,
    overloads,
    packs,
    placed,
    special_members,
    templates,
    type_ids,
    unread,
    virtuals,
)
from ascendc_emu.passes.entities import (
    CONSTRUCTOR,
    UNTYPED,
    Alias,
    BracedList,
    Candidate,
    ClassEntity,
    FunctionTemplate,
    Lazy,
    Overloads,
    StaticVariable,
    Template,
    Written,
    is_internal,
)
from ascendc_emu.passes.scopes import ClassScope, Namespace, Point, Scope, enclosing_namespace
from ascendc_emu.records import replace


def declared_type(written: s.Node, values: list[n.Expression], form: str, scope: Scope, location: Location) -> t.Type:
    """A variable's type, deduced from its initialiser where it is `auto` or a bare class template."""
    if not type_ids.placeholder(written):
        return deduced_class(written, values, form, scope) or type_ids.resolve(written, scope)
    if form == "{}" and isinstance(values[0], BracedList):
        values = values[0].items
    if len(values) != 1:
        raise CompileError("'auto' needs one initialiser", location)
    return deduction.deduce_placeholder(written, values[0], scope, location)


def deduced_class(written: s.Node, values: list[n.Expression], form: str, scope: Scope) -> t.Type | None:
    """Class template argument deduction, if the type is a class template without arguments."""
    named = written.inner if isinstance(written, s.QualifiedType) else written
    if not isinstance(named, s.NamedType) or named.name.parts[-1].arguments is not None:
        return None
    template = lookup.find(named.name, scope)
    if not isinstance(template, Template):
        return None
    listed = None
    if form != "()" and values and isinstance(values[0], BracedList):
        taking_lists = [each for each in _guides(template) if initialization.takes_list(each.syntax)]
        listed, values = overloads.best_viable(taking_lists, None, None, values, scope), values[0].items
    found: object
    if len(values) == 1 and getattr(values[0].type.bare, "template", None) is template:
        found = values[0].type.bare
    elif values and (best := listed or overloads.best_viable(_guides(template), None, None, values, scope)):
        arguments = templates.flat(list(best.function.own_arguments.values())[: len(template.parameters)])
        written_guide = best.function.template in template.guides
        found = (
            best.function.type.result
            if written_guide
            else templates.instantiate(template, arguments, scope, written.location)
        )
    else:
        found = templates.instantiate(template, [], scope, written.location)
    assert isinstance(found, t.Type)
    return found.qualified(type_ids.qualifier_bits(written.qualifiers) if isinstance(written, s.QualifiedType) else 0)


def _guides(template: Template) -> list[Candidate]:
    """The deduction guides, and each other constructor as a function template with the class's parameters."""
    if template.constructor_guides is None:
        template.constructor_guides = []
        names = {each.name for each in template.parameters}
        for each in _constructors(template):
            own = each.written.heads[-1] if each.written.heads else []
            parameters = [_without_member_aliases(one, each.written.scope) for one in each.syntax.parameters]
            parameters = [_without_own_name(one, template) for one in parameters]
            declarator = replace(each.written.declarator, type=replace(each.syntax, parameters=parameters))
            declarator.location = each.written.declarator.location
            if (not own or packs.mentioned(declarator.type) & names) and not declarator.marker:
                written = Written([template.parameters + own], each.written.declaration, declarator, template.scope)
                template.constructor_guides.append(FunctionTemplate(CONSTRUCTOR, written))
    return [*template.guides, *template.constructor_guides]


def _without_member_aliases(parameter: s.Parameter, scope: Scope) -> s.Parameter:
    """A guide is outside its class, so it spells out what `value_type` and the like stand for."""
    seen = set()
    while parameter.type and isinstance(
        alias := scope.names.get(packs.plain_name(type_ids.leaf(parameter.type))), Alias
    ):
        if alias in seen:
            break
        seen.add(alias)
        parameter = replace(parameter, type=type_ids.with_leaf(parameter.type, alias.written.declarator.type))
    return parameter


def _without_own_name(parameter: s.Parameter, template: Template) -> s.Parameter:
    """Inside the class, `Box` stands for `Box<T>`."""
    if parameter.type is None or packs.plain_name(type_ids.leaf(parameter.type)) != template.name:
        return parameter
    arguments: list[s.Node] = []
    for each in template.parameters:
        name = s.Name([s.Part(each.name)])
        argument = name if each.type else s.NamedType(name)
        arguments.append(s.PackExpansion(argument) if each.pack else argument)
    spelt = s.NamedType(s.Name([s.Part(template.name, arguments)]))
    return replace(parameter, type=type_ids.with_leaf(parameter.type, spelt))


def _constructors(template: Template) -> list[Candidate]:
    """Those of the primary template."""
    if not isinstance(template.definition, s.ClassSpecifier):
        return []
    sample = classes.new_class(
        template.name, ordering.stand_ins(template.parameters, template.scope), template.location
    )
    sample.template, sample.specifier, sample.is_sample = template, template.definition, True
    with contextlib.suppress(CompileError):
        classes.complete(sample, template.location)
    found = sample.scope.names.get(CONSTRUCTOR)
    return found.candidates if isinstance(found, Overloads) else []


def require_concrete(type: t.Type, location: Location) -> None:
    if not isinstance(type, t.Reference):
        classes.require_complete(type, location)
    cls = t.innermost(type)
    if isinstance(cls, ClassEntity) and (pure := virtuals.pure(cls)):
        raise CompileError(f"'{cls}' is abstract: '{pure}' is pure", location)


def _analyse(
    variable: Variable, written: Written, scope: Scope, values: list[n.Expression] | None = None
) -> n.Expression:
    """Work out a variable's type, its value if it is constant, and its destructor. Return its initialiser."""
    declarator, location = written.declarator, variable.location
    is_constexpr = "constexpr" in written.declaration.specifiers
    initializer = declarator.initializer
    form = initializer.form if initializer else "()" if values is None else "="
    placeholder = type_ids.placeholder(declarator.type)
    if not placeholder and not _names_bare_template(declarator.type, scope):
        variable.type = type_ids.resolve(declarator.type, scope)  # The initialiser may mention the variable.
    if values is None:
        values = expressions.analyse_all(initializer.arguments, scope) if initializer else []
    if placeholder == type_ids.DECLTYPE_AUTO and initializer:
        variable.type = type_ids.declared_type(initializer.arguments[0], values[0])
    elif variable.type is UNTYPED:
        variable.type = declared_type(declarator.type, values, form, scope, location)
    type = variable.type = variable.type.qualified(t.CONST * is_constexpr)
    require_concrete(type, location)
    if not values and not initializer and type.const and t.is_scalar(type):
        raise CompileError(f"the constant '{variable.name}' needs an initialiser", location)
    value = initialization.from_values(type, values, form, scope, location)
    if not values and not initializer:
        initialization.by_default(value)
    if isinstance(type.bare, t.Array):
        variable.type = value.type.qualified(type.qualifiers)
    is_number = t.integer_of(type) or isinstance(type.bare, t.Floating)
    if is_number and type.const and not type.qualifiers & t.VOLATILE:
        if is_constexpr:
            variable.constant = constants.evaluate(value, scope, location)
        else:
            constants.fold(variable, value, scope)
        value = variable.constant or value
    elif is_constexpr:
        if not constants.is_constant(value, addresses=True) and not constants.is_constant(
            value := unread.replaced(value)
        ):
            raise CompileError(f"'{variable.name}' needs a constant initialiser", location, code="compile-not-constant")
        constants.settle(value, scope)
    if not isinstance(type, t.Reference):
        variable.destructor = special_members.destructor(type, scope, location)
    return value


def _names_bare_template(written: s.Node, scope: Scope) -> bool:
    named = written.inner if isinstance(written, s.QualifiedType) else written
    bare = isinstance(named, s.NamedType) and named.name.parts[-1].arguments is None
    return bare and isinstance(named, s.NamedType) and isinstance(lookup.find(named.name, scope), Template)


# ---- Static storage


def declare_static(written: Written, name: s.Name) -> None:
    if placed.is_placed(written):
        placed.declare_global(written, name)
        return
    scope = written.scope
    table = lookup.table(scope)
    only_declared = "extern" in written.declaration.specifiers and not written.declarator.initializer
    was_extern = name.text in table.externs
    if was_extern:
        table.externs.remove(name.text)
        del table.names[name.text]
    elif only_declared and name.text in table.names:
        return
    if only_declared:
        table.externs.add(name.text)
    lazy: Lazy = Lazy(
        lambda: define_static(written, name.text, scope, lazy, was_extern=was_extern), name.location, is_type=False
    )
    declarations.enter(scope, name.text, lazy, name.location)
    if isinstance(scope, Point) and not scope.shipped:
        scope.unit.add_variable(name.text, written.declaration.specifiers, lazy)


def define_static(
    written: Written, name: str, scope: Scope, lazy: Lazy | None = None, key: str = "", was_extern: bool = False
) -> StaticVariable:
    """`key` tells the instances of a variable template apart. A constant keeps the linkage of an earlier `extern`."""
    home, specifiers = written.scope.home, written.declaration.specifiers
    variable = StaticVariable(name, UNTYPED, written.declarator.location, home)
    only_declared = "extern" in specifiers and not written.declarator.initializer
    if isinstance(home, ClassScope):
        variable.key = f"{home.cls.key}::{key or name}"
        if not written.declarator.initializer and not specifiers & {"inline", "constexpr"}:
            outside = max(functions.out_of_line(home.cls, name), key=lambda each: each[2], default=None)
            only_declared = outside is None
            written, scope = outside[:2] if outside else (written, scope)
    else:
        is_const = isinstance(written.declarator.type, s.QualifiedType) or "constexpr" in specifiers
        is_shared = was_extern or specifiers & {"extern", "inline"}
        internal = "static" in specifiers or is_internal(home) or (is_const and not is_shared)
        variable.key = f"{scope.unit.number if internal else ''} {home.prefix}{key or name}"
    if only_declared:
        variable.type = type_ids.resolve(written.declarator.type, scope)
        variable.is_per_thread = "thread_local" in specifiers and scope.unit.side == "host"
        return variable
    if lazy:
        lazy.result = variable
    questions = scope.unit.side_questions
    _initialize_static(variable, written, Scope(scope))
    if isinstance(scope, Point) and scope.shipped and scope.unit.side_questions > questions:
        variable.tells_side, scope.unit.side_questions = True, questions
    if scope.in_template and not (scope.shipped or variable.constant or variable.usable_in_constants):
        scope.unit.template_variables.append(variable)
    return variable


def _initialize_static(variable: StaticVariable, written: Written, scope: Scope) -> n.Expression:
    value = _analyse(variable, written, scope)
    if "thread_local" in written.declaration.specifiers and scope.unit.side == "host":
        variable.is_per_thread = not variable.constant
    for node in n.walk(value):
        if isinstance(node, n.Temporary) and isinstance(variable.type, t.Reference):
            node.destructor = None
    if t.referred(variable.type).const and constants.is_constant(value):
        variable.usable_in_constants = "constexpr" in written.declaration.specifiers or constants.is_pure(value)
    variable.initializer = value
    return value


# ---- Local variables


def declare_local(node: s.Declaration, scope: Scope, values: list[n.Expression] | None = None) -> list[n.Statement]:
    """`values` stands in for the initialiser of a range-for's variable."""
    declarations.declare_specified_type(node, scope)
    statements: list[n.Statement] = []
    if not node.declarators and isinstance(node.type, s.ClassSpecifier) and node.type.name is None:
        if "static" in node.specifiers:
            bindings.declare_static_union(node, scope)
            return []
        return bindings.declare_union(scope.defined[node.type], scope, node.location)
    for each in node.declarators:
        declarator = each if values else declarations.spelt_out(each, node, scope)
        written = Written([], node, declarator, scope)
        if "typedef" in node.specifiers:
            declarations.declare_one(written)
        elif declarator.name and placed.is_placed(written):
            statements.append(placed.declare_local(written, declarator.name))
        elif isinstance(declarator.type, s.FunctionType) or "extern" in node.specifiers:
            _declare_outer(written)
        elif declarator.bindings is not None:
            statements += bindings.declare_local(written, declarator.bindings, values)
        else:
            statements += _local(written, values)
    return statements


def _declare_outer(written: Written) -> None:
    """A function or an `extern` variable belongs to the namespace, which may declare it later or not at all."""
    name, scope = written.declarator.name, written.scope
    namespace = enclosing_namespace(scope).home
    assert isinstance(namespace, Namespace)
    if name is None or name.qualified:
        raise CompileError("this declaration needs a plain name", written.declarator.location)
    if lookup.member(namespace, name.text) is None:
        scope.unit.clock += 1
        declarations.declare_one(replace(written, scope=Point(namespace, scope.unit.clock)))
    scope.names[name.text] = lookup.member(namespace, name.text)


def _local(written: Written, values: list[n.Expression] | None) -> list[n.Statement]:
    scope, name, specifiers = written.scope, written.declarator.name, written.declaration.specifiers
    if name is None or name.qualified:
        raise CompileError("a variable needs a plain name", written.declarator.location)
    if specifiers & {"static", "constexpr", "thread_local"}:
        static = StaticVariable(name.text, UNTYPED, name.location, scope)
        scope.unit.clock += 1
        static.key = f"{scope.unit.number}.{scope.unit.clock} {name.text}"
        declarations.enter(scope, name.text, static, name.location)
        value = _initialize_static(static, written, Scope(scope))
        if any(isinstance(each, n.Use) and each.variable is static for each in n.walk(value)):
            if not constants.is_constant(value, addresses=True):
                raise Unsupported("a static local whose initialiser mentions it is not modelled", name.location)
            return []
        if not static.destructor and (
            "constexpr" in specifiers or (constants.is_constant(value) and constants.is_pure(value))
        ):
            return []
        static.initializer, static.on_first_pass = None, True
        return [n.Declare(static, value)]
    variable = Variable(name.text, UNTYPED, name.location)
    declarations.enter(scope, name.text, variable, name.location)
    assert scope.body is not None
    scope.body.variables.add(variable)
    value = _variable_length_array(variable, written) or _analyse(variable, written, scope, values)
    if variable.constant:
        return []
    if variable not in scope.body.named:
        return _declare(variable, value)
    if isinstance(variable.type, t.Reference):
        raise Unsupported("a reference whose initialiser mentions it is not modelled", name.location)
    # The initialiser mentions the variable, as a recursive lambda does, so that has to exist first.
    variable.assignments += 1
    bare = variable.type.bare
    is_plain = isinstance(bare, t.Array) or (isinstance(bare, t.Class) and not bare.is_native)
    start = n.Zero(bare) if is_plain else initialization.default(bare, scope, name.location)
    return [n.Declare(variable, start), n.Evaluate(n.initialization_in_place(variable, value))]


def _variable_length_array(variable: Variable, written: Written) -> n.Expression | None:
    """A GNU extension that host code uses. Its type has no bound."""
    array, scope, location = written.declarator.type, written.scope, variable.location
    if not isinstance(array, s.ArrayType) or array.count is None or scope.unit.side != "host":
        return None
    count = conversions.convert(expressions.analyse(array.count, scope), t.LONG, scope, location)
    if constants.is_constant(count):
        return None
    initializer = written.declarator.initializer
    braces = expressions.analyse(initializer.arguments[0], scope) if initializer and initializer.arguments else None
    items = braces.items if isinstance(braces, BracedList) else []
    if braces and not isinstance(braces, BracedList):
        return None
    element = type_ids.resolve(array.inner, scope)
    require_concrete(element, location)
    if special_members.destructor(element, scope, location):
        raise Unsupported("a variable-length array of objects with destructors is not modelled", location)
    variable.type = element.array(None)
    values = [initialization.from_values(element, [item], "=", scope, location) for item in items]
    array_value = initialization.elements(variable.type, element.bare, count, values, scope, location)
    return array_value if initializer else initialization.by_default(array_value)


def _declare(variable: Variable, value: n.Expression) -> list[n.Statement]:
    """A temporary that a reference or an initializer_list holds lives as long as the variable."""
    temporary = value.values[0] if isinstance(value, n.Aggregate) and value.values else value
    holder: n.Expression | None = None
    while isinstance(temporary, (n.Bind, n.Retype, n.Address)) or (holder and isinstance(temporary, n.Member)):
        holder, temporary = temporary, temporary.object if isinstance(temporary, n.Member) else temporary.operand
    if holder is None or not isinstance(temporary, n.Temporary):
        return [n.Declare(variable, value)]
    hidden = Variable("temporary", temporary.type, variable.location)
    hidden.destructor, hidden.address_taken = temporary.destructor, True
    setattr(holder, "object" if isinstance(holder, n.Member) else "operand", n.Use(hidden.type, hidden))
    return [n.Declare(hidden, temporary.value), n.Declare(variable, value)]


def hidden_variable(
    name: str, type: t.Type, value: n.Expression, scope: Scope, location: Location
) -> tuple[n.Use, list[n.Statement]]:
    """A variable that the language itself introduces, and the statements that declare it."""
    variable = Variable(name, type, location)
    if not isinstance(type, t.Reference):
        variable.destructor = special_members.destructor(type, scope, location)
    value = initialization.from_values(type, [value], "=", scope, location)
    return n.Use(t.referred(type), variable), _declare(variable, value)


def forwarding_reference(value: n.Expression) -> t.Type:
    return value.type.reference(rvalue=value.category != n.LVALUE)
