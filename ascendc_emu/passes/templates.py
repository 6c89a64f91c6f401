"""Template arguments, and the instantiation of class, alias and variable templates."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat

from ascendc_emu.diagnostics import NOWHERE, CompileError, Location, Unsupported
from ascendc_emu.frontend import syntax as s
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.passes import (
    classes,
    constants,
    declarations,
    deduction,
    expressions,
    forms,
    functions,
    lookup,
    ordering,
    packs,
    type_ids,
    variables,
)
from ascendc_emu.passes.entities import (
    ClassEntity,
    Given,
    Specialization,
    Template,
    Written,
    arguments_key,
    header_of,
    spell_arguments,
)
from ascendc_emu.passes.scopes import ClassScope, Scope, TemplateScope

Arguments = dict[str, t.Argument]


def name_of(parameter: s.Parameter, index: int) -> str:
    return parameter.name or f"#{index}"


def scope_with(parameters: Sequence[s.Parameter], arguments: Arguments, parent: Scope) -> Scope:
    return TemplateScope(parent, dict(arguments), parameters)


def evaluate_arguments(nodes: list[s.Node], scope: Scope) -> list[Given]:
    found: list[Given] = []
    for node in nodes:
        if not isinstance(node, s.PackExpansion):
            found.append(evaluate(node, scope))
        elif isinstance(node.pattern, s.NamedType) and (pack := packs.whole(packs.plain_name(node.pattern), scope)):
            found += pack.items  # type: ignore[arg-type]
        else:
            found += [evaluate(node.pattern, each) for each in packs.expand(node.pattern, scope)]
    return found


def evaluate(node: s.Node, scope: Scope) -> Given:
    name = node.name if isinstance(node, s.NamedType) and not node.key else node
    if isinstance(name, s.Name):
        entity = lookup.resolve(name, scope)
        return entity if isinstance(entity, (t.Type, t.Value, Template)) else expressions.named(entity, name, scope)
    if isinstance(node, s.Type):
        return type_ids.resolve(node, scope)
    key = (node.operator, _number(node.left, scope), _number(node.right, scope)) if isinstance(node, s.Binary) else None
    if known := scope.unit.sums.get(key):
        return known
    value = expressions.analyse(node, scope)
    if not isinstance(value, n.Constant) or not isinstance(value.type, t.Integer):
        return value
    known = t.Value(value.value, value.type)
    if key and None not in key:
        scope.unit.sums[key] = known
    return known


def _number(node: s.Node, scope: Scope) -> object:
    """What identifies an operand that is a literal or an integer parameter. None for any other."""
    if isinstance(node, s.Literal):
        return node if isinstance(node.value, int) else None
    found = lookup.unqualified(scope, node.text) if isinstance(node, s.Name) and not node.qualified else None
    return found if isinstance(found, t.Value) and isinstance(found.type, t.Integer) else None


def fixed_type(parameter: s.Parameter, parameters: Sequence[s.Parameter], parent: Scope) -> t.Type | None:
    """That of a parameter which is a value, unless it depends on the arguments."""
    assert parameter.type is not None
    known, key = parent.unit.parameter_types, (parameter, parent)
    if key not in known:
        known[key] = None
        if packs.mentioned(parameter.type).isdisjoint(
            [type_ids.AUTO, type_ids.DECLTYPE_AUTO, *(e.name for e in parameters)]
        ):
            with contextlib.suppress(CompileError, Unsupported):
                known[key] = type_ids.adjusted(type_ids.resolve(parameter.type, parent))
    return known[key]


def convert_argument(parameter: s.Parameter, argument: Given, scope: Scope, location: Location) -> t.Argument:
    """`scope` binds the parameters before this one."""
    if parameter.is_template:
        if isinstance(argument, ClassEntity) and argument.template:
            return argument.template
        if isinstance(argument, Template):
            return argument
    elif parameter.type is None:
        if isinstance(argument, t.Type):
            return argument
    elif isinstance(argument, (t.Value, n.Expression)):
        value = constants.as_expression(argument) if isinstance(argument, t.Value) else argument
        if type_ids.placeholder(parameter.type):
            type = deduction.deduce_placeholder(parameter.type, value, scope, location)
        else:
            type = type_ids.resolve(parameter.type, scope)
        return constants.template_value(value, type_ids.adjusted(type), scope, location)
    wanted = "a template" if parameter.is_template else "a value" if parameter.type else "a type"
    raise CompileError(
        f"the argument for the template parameter '{parameter.name or '(unnamed)'}' must be {wanted}", location
    )


def bind(parameters: Sequence[s.Parameter], given: Mapping[str, Given], parent: Scope, location: Location) -> Arguments:
    """Convert the arguments that were given or deduced, and fill in the defaults."""
    bound: Arguments = {}
    scope = None
    for index, parameter in enumerate(parameters):
        name = parameter.name or name_of(parameter, index)
        argument = given.get(name)
        if parameter.type is not None:
            is_converted = isinstance(argument, t.Value) and argument.type is fixed_type(parameter, parameters, parent)
        elif isinstance(argument, t.Pack):
            is_converted = not parameter.is_template and all(map(isinstance, argument.items, repeat(t.Type)))
        else:
            is_converted = isinstance(argument, Template if parameter.is_template else t.Type)
        if is_converted and parameter.pack == isinstance(argument, t.Pack):
            bound[name] = argument  # type: ignore[assignment]
            continue
        scope = scope or TemplateScope(parent, {}, parameters)
        scope.names.update(bound)
        if parameter.pack:
            items = argument.items if isinstance(argument, t.Pack) else ()
            bound[name] = t.Pack(tuple(convert_argument(parameter, item, scope, location) for item in items))
            continue
        if argument is None:
            if parameter.default is None:
                raise CompileError(f"no argument for the template parameter '{parameter.name}'", location)
            earlier = parameter.earlier_names
            seen = TemplateScope(parent, dict(zip(earlier, bound.values(), strict=False)), ()) if earlier else scope
            argument = evaluate(parameter.default, seen)
        bound[name] = convert_argument(parameter, argument, scope, location)
    return bound


def by_name(parameters: list[s.Parameter], arguments: Sequence[Given], location: Location) -> dict[str, Given]:
    given: dict[str, Given] = {}
    for index, parameter in enumerate(parameters[: len(arguments)]):
        name = parameter.name or name_of(parameter, index)
        if parameter.pack:
            given[name] = t.Pack(tuple(arguments[index:]))
            return given
        given[name] = arguments[index]
    if len(arguments) > len(parameters):
        raise CompileError(f"too many template arguments: {len(arguments)} for {len(parameters)}", location)
    return given


def bound_with_key(
    template: Template, arguments: Sequence[Given], location: Location
) -> tuple[Arguments, tuple[t.Argument, ...]]:
    """The arguments of the instance that these would name: by parameter, and in a row."""
    bound = bind(template.parameters, by_name(template.parameters, arguments, location), template.scope, location)
    return bound, tuple(flat(bound.values()))


def converted(template: Template, arguments: Sequence[Given]) -> list[t.Argument]:
    return list(bound_with_key(template, arguments, NOWHERE)[1])


def flat(arguments: Iterable[t.Argument]) -> list[t.Argument]:
    found: list[t.Argument] = []
    for each in arguments:
        if isinstance(each, t.Pack):
            found += each.items
        else:
            found.append(each)
    return found


def own_arguments(cls: ClassEntity) -> list[t.Argument]:
    """An instance's arguments, without those of the classes around it."""
    return flat(cls.instance_of)


def instantiate_class(template: Template, arguments: Sequence[Given], location: Location) -> t.Type:
    """Or an alias."""
    found = instantiate(template, arguments, template.scope, location)
    if not isinstance(found, t.Type):
        raise CompileError(f"'{template}' is not a class template", location)
    return found


def instantiate(template: Template, arguments: Sequence[Given], scope: Scope, location: Location) -> object:
    written = tuple(arguments)
    if (found := template.instances.get(written)) is not None:
        return found
    bound, key = bound_with_key(template, arguments, location)
    if (found := template.instances.get(key)) is None:
        scope.unit.count_instance(location)
        with scope.unit.instantiating(location):
            found = template.instances[key] = _instance(template, bound, location)
    if written != key and not any(map(isinstance, written, repeat(n.Expression))):
        template.instances[written] = found
    return found


def _instance(template: Template, bound: Arguments, location: Location) -> object:
    if template.kind == "class":
        cls = classes.new_class(template.name, template.scope, template.location)
        cls.name += spell_arguments(bound)
        cls.key += arguments_key(bound)
        cls.template, cls.instance_of, cls.arguments = template, tuple(bound.values()), cls.arguments | bound
        return cls
    definition, scope = choose(template, bound, location)
    if isinstance(definition, Written):
        name = template.name + spell_arguments(bound)
        return variables.define_static(definition, name, scope, key=template.name + arguments_key(bound))
    assert definition is not None
    return type_ids.resolve(definition, scope)


def _take_outer_definition(template: Template, owner: ClassEntity) -> None:
    """Of a member template that is defined outside its class template."""
    for written, scope, _ in functions.out_of_line(owner, template.name):
        name = written.declarator.name
        if (
            isinstance(written.declarator.type, s.ClassSpecifier)
            and written.heads
            and name
            and name.parts[-1].arguments is None
        ):
            template.definition, template.scope = written.declarator.type, scope
            template.parameters = declarations.with_defaults(written.heads[-1], template.parameters)


def choose_definition(cls: ClassEntity) -> bool:
    """Give an instance the body of its template or of the best specialisation, if there is one."""
    assert cls.template is not None
    if cls.template.definition is None and isinstance(cls.template.scope, ClassScope):
        _take_outer_definition(cls.template, cls.template.scope.cls)
    named = {name_of(each, at): cls.instance_of[at] for at, each in enumerate(cls.template.parameters)}
    definition, scope = choose(cls.template, named, cls.location)
    if not isinstance(definition, s.ClassSpecifier):
        return False
    cls.specifier, cls.scope, cls.header = definition, ClassScope(scope, cls), header_of(definition.location)
    return True


def _sort_out_explicit(template: Template) -> None:
    """Index the explicit specialisations by their arguments, so that a table with hundreds of them is not searched."""
    for each in [each for each in template.specializations if not each.parameters]:
        if each in template.specializations:  # Evaluating the arguments of one may have come here for the rest.
            template.specializations.remove(each)
            try:
                arguments = converted(template, evaluate_arguments(each.pattern, scope_with([], {}, each.scope)))
            except CompileError:
                template.specializations.append(each)  # What it names may not be complete yet.
            else:
                template.explicit.setdefault(tuple(arguments), each)


def choose(template: Template, named: Arguments, location: Location) -> tuple[s.Node | Written | None, Scope]:
    """The definition for these arguments, and the scope that binds its parameters."""
    if template.specializations or template.explicit:
        special, bound = best_specialization(template, tuple(flat(named.values())), location)
        if special:
            return special.definition, scope_with(special.parameters, bound, special.scope)
    return template.definition, scope_with(template.parameters, named, template.scope)


def best_specialization(
    template: Template, actuals: tuple[t.Argument, ...], location: Location
) -> tuple[Specialization | None, Arguments]:
    """With the values of its parameters."""
    for each in template.specializations:
        if not each.parameters:
            _sort_out_explicit(template)
            break
    if template.explicit and (explicit := template.explicit.get(actuals)):
        return explicit, {}
    matches: list[tuple[Specialization, Arguments]] = []
    for each in template.specializations[:]:
        if (bound := forms.match(template, each, actuals)) is not None:
            matches.append((each, bound))
    if len(matches) < 2:
        return matches[0] if matches else (None, {})
    for each, bound in matches:
        others = (other for other, _ in matches if other is not each)
        if not each.parameters or all(ordering.specialization_covers(template, other, each) for other in others):
            return each, bound
    raise CompileError(f"several partial specialisations of '{template}' match", location)
