"""Finds the polls of a loop: the reads of one place in memory whose value decides whether the loop goes on.

The loop and the functions that it calls are taken as a set of steps, in no order. From the conditions that leave the
loop, the search follows what each step depends on. It stops at anything that moves on in every pass, since a loop that
reads up to a bound, or along an array, waits for nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ascendc_emu.diagnostics.statements import BOUNDED_POLL, ENDLESS_POLL
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Function, Variable

Place = Variable | t.Field | Function | str
"""A function stands for its result. A string is the memory behind one class of handles, or behind raw pointers."""
Polls = frozenset[tuple[n.Expression, int]]
"""Each full expression that polls, or calls a function that does, with the kind of its poll."""

_RAW, _GM, _CLOCK = "raw pointers", "pointers into GM", "the state of the machine"


class _Step:
    """A full expression, or the passing of one argument. `terms` holds what each operand of `&&` and `||` reads."""

    def __init__(self, node: n.Expression, function: Function | None, guards: tuple[_Step, ...]) -> None:
        self.node, self.function, self.guards = node, function, guards
        self.terms: list[set[Place]] = []
        self.writes: set[Place] = set()
        self.advances: set[Place] = set()
        """What it computes from its own earlier value."""
        self.declares: Variable | None = None
        self.calls: list[Function] = []


class _Body(NamedTuple):
    steps: list[_Step]
    exits: list[_Step]

    @property
    def counters(self) -> set[Place]:
        """Those that can be told without a look into the functions that it calls."""
        always = [step for step in self.steps if not step.guards]
        fresh = {place for step in always for place in step.writes - step.advances}
        return {place for step in always for place in step.advances} - fresh


class PollFinder:
    is_wanted = True
    """The host has no other core to wait for."""

    def __init__(self, definition: Callable[[Function], Function | None]) -> None:
        self._definition = definition
        self._bodies: dict[Function, list[_Step]] = {}

    def inside(self, function: Function, polls: Polls) -> Polls:
        """The polls that a call has to hand on: none, unless the function has a part in them."""
        own = {step.node for step in self._bodies.get(function, ())}
        return polls if any(node in own for node, _ in polls) else frozenset()

    def polls(self, loop: n.Loop) -> Polls:
        if not self.is_wanted or _only_counts(loop):
            return frozenset()
        reader = _Reader(self._definition, None)
        own = reader.loop(loop)
        counters = own.counters
        if all(term & counters for step in own.exits for term in step.terms):
            return frozenset()
        steps, always = self._with_callees(own.steps)
        fresh = {place for step in always for place in step.writes - step.advances}
        moving = _moving(steps, {place for step in always for place in step.advances} - fresh)
        deciding, needed, bounded = _deciding(steps, own.exits, moving)
        if not any(isinstance(place, str) and place != _CLOCK for place in needed):
            return frozenset()
        carried = {place for step in steps for place in step.advances} - fresh - {step.declares for step in steps}
        kind = BOUNDED_POLL if bounded or _CLOCK in needed or carried & needed else ENDLESS_POLL
        return frozenset((step.node, kind) for step in _with_callers(steps, deciding))

    def _with_callees(self, own: list[_Step]) -> tuple[list[_Step], set[_Step]]:
        """All steps, and those that run in every pass."""
        steps, seen = list(own), set[Function]()
        always = {step for step in own if not step.guards}
        for step in steps:
            for function in step.calls:
                if function not in seen:
                    seen.add(function)
                    steps += self._steps_of(function)
                    if step in always:
                        always.update(each for each in self._steps_of(function) if not each.guards)
        return steps, always

    def _steps_of(self, function: Function) -> list[_Step]:
        if function not in self._bodies:
            assert function.body is not None
            reader = _Reader(self._definition, function)
            reader.statement(function.body, ())
            self._bodies[function] = reader.steps
        return self._bodies[function]


def _only_counts(loop: n.Loop) -> bool:
    """The quick answer for most loops: the one way out compares what the step changes."""
    target = loop.step.target if isinstance(loop.step, n.Assign) else None
    if not isinstance(target, n.Use) or loop.test is None or len(list(_terms(loop.test))) > 1:
        return False
    counted = any(isinstance(each, n.Use) and each.variable is target.variable for each in n.walk(loop.test))
    advances = loop.step and any(isinstance(each, n.Previous) for each in n.walk(loop.step))
    return counted and bool(advances) and not _may_leave(loop.body, ("break", "goto"))


def _may_leave(node: n.Node, jumps: tuple[str, ...]) -> bool:
    if isinstance(node, (n.Jump, n.Return)):
        return isinstance(node, n.Return) or node.kind in jumps
    inner = ("goto",) if isinstance(node, (n.Loop, n.Switch)) else jumps
    return any(_may_leave(each, inner) for each in n.children(node) if not isinstance(each, n.Expression))


def _moving(steps: list[_Step], counters: set[Place]) -> set[Place]:
    """The counters, and all that is computed from them."""
    moving, count = set(counters), 0
    while count < len(moving):
        count = len(moving)
        for step in steps:
            if len(step.terms) == 1 and step.terms[0] & moving:
                moving.update(place for place in step.writes if not isinstance(place, str))
    return moving


def _deciding(steps: list[_Step], exits: list[_Step], moving: set[Place]) -> tuple[set[_Step], set[Place], bool]:
    """The steps and the places that the exits depend on, and whether they also depend on something that moves."""
    deciding, needed, bounded = set[_Step](), set[Place](), False
    pending, seen = list(exits), set[_Step]()
    while pending:
        for step in pending:
            if step not in seen:
                seen.add(step)
                still = [term for term in step.terms if not term & moving]
                bounded |= len(still) < len(step.terms) and not any(isinstance(each, str) for each in step.writes)
                if still:
                    deciding.add(step)
                    needed.update(*still)
                    pending += step.guards
        pending = [step for step in steps if step not in seen and _feeds(step, needed)]
    return deciding, needed, bounded


def _feeds(step: _Step, needed: set[Place]) -> bool:
    """A raw pointer into local memory may point into any tensor."""
    fills = any(isinstance(place, str) and place != _GM for place in step.writes)
    loads = _RAW in step.writes and any(isinstance(place, str) and place not in (_GM, _CLOCK) for place in needed)
    return bool(step.writes & needed) or (fills and _RAW in needed) or loads


def _with_callers(steps: list[_Step], deciding: set[_Step]) -> set[_Step]:
    found = set(deciding)
    pending = [step.function for step in deciding if step.function]
    callers: dict[Function, list[_Step]] = {}
    for step in steps:
        for function in step.calls:
            callers.setdefault(function, []).append(step)
    for function in pending:
        if found.isdisjoint(own := callers.pop(function, ())):
            found.update(own)
            pending += [step.function for step in own if step.function]
    return found


def _terms(node: n.Expression) -> Iterator[n.Expression]:
    if isinstance(node, n.Binary) and node.operator in ("&&", "||"):
        yield from _terms(node.left)
        yield from _terms(node.right)
    elif isinstance(node, n.Convert) or (isinstance(node, n.Unary) and node.operator == "!"):
        yield from _terms(node.operand)
    else:
        yield node


def _memory_behind(type: t.Type) -> str | None:
    """For a pointer into the device's memory, or a handle of a shipped class."""
    bare = t.referred(type).bare
    if isinstance(bare, t.Pointer):
        return _memory_of(bare.target)
    return bare.template_name if isinstance(bare, t.Class) and bare.is_native else None


def _memory_of(type: t.Type) -> str | None:
    return _GM if type.space == "gm" else _RAW if type.space or type.qualifiers & t.VOLATILE else None


def _root(node: n.Expression) -> Iterator[Place]:
    """What an assignment to it changes."""
    match node:
        case n.Use():
            yield node.variable
        case n.Member():
            yield node.field
        case n.Dereference() if memory := _memory_of(node.type):
            yield memory
        case n.Dereference():
            yield from _root(node.pointer)
        case n.Binary():
            yield from _root(node.left)
        case n.Bind() | n.Address() | n.Retype() | n.Convert():
            yield from _root(node.operand)
        case n.Call(object=n.Expression() as handle):
            yield from filter(None, [_memory_behind(handle.type)]) if t.is_scalar(node.type) else _root(handle)


def _is_writable(argument: n.Expression) -> bool:
    target = argument.type.bare
    return isinstance(argument, (n.Bind, n.Address)) and not getattr(target, "target", target).const


class _Reader:
    """Turns statements into steps."""

    def __init__(self, definition: Callable[[Function], Function | None], function: Function | None) -> None:
        self._definition, self._function = definition, function
        self.steps: list[_Step] = []
        self._jumps: list[tuple[str, tuple[_Step, ...]]] = []

    def loop(self, loop: n.Loop) -> _Body:
        exits = [self._step(loop.test, ())] if loop.test else []
        self.statement(loop.body, ())
        if loop.step:
            self._step(loop.step, ())
        ends_by_itself = any(kind != "continue" and not guards for kind, guards in self._jumps)
        exits += [each for kind, guards in self._jumps if ends_by_itself or kind != "continue" for each in guards]
        return _Body(self.steps, exits)

    def statement(self, node: n.Node, guards: tuple[_Step, ...]) -> None:
        match node:
            case n.Evaluate():
                self._step(node.expression, guards)
            case n.Declare():
                self._step(node.value, guards, [node.variable]).declares = node.variable
            case n.Return():
                if node.value:
                    self._step(node.value, guards, filter(None, [self._function]))
                self._jumps.append(("return", guards))
            case n.Jump():
                self._jumps.append((node.kind, guards))
            case n.If():
                inner = (*guards, self._step(node.test, guards))
                for branch in filter(None, (node.then, node.otherwise)):
                    self.statement(branch, inner)
            case n.Loop():
                test = node.test or n.Constant(t.BOOL, 1)
                inner = (*guards, self._step(test, guards))
                self._enclosed(node.body, inner, ("break", "continue"))
                if node.step:
                    self._step(node.step, inner)
            case n.Switch():
                self._enclosed(node.body, (*guards, self._step(node.value, guards)), ("break",))
            case _:
                for each in n.children(node):
                    self.statement(each, guards)

    def _enclosed(self, body: n.Statement, guards: tuple[_Step, ...], own_jumps: tuple[str, ...]) -> None:
        count = len(self._jumps)
        self.statement(body, guards)
        self._jumps[count:] = [each for each in self._jumps[count:] if each[0] not in own_jumps]

    def _step(self, node: n.Expression, guards: tuple[_Step, ...], writes: Iterable[Place] = ()) -> _Step:
        step = _Step(node, self._function, guards)
        self.steps.append(step)
        step.writes.update(writes)
        value = node.value if isinstance(node, (n.Assign, n.Initialize)) else node
        step.terms = [self._reads(term) for term in _terms(value)]
        for each in n.walk(node):
            if isinstance(each, (n.Assign, n.Initialize)):
                self._assignment(each, step)
            elif isinstance(each, n.Call):
                self._call(each, step)
        return step

    def _assignment(self, node: n.Assign | n.Initialize, step: _Step) -> None:
        targets = set(_root(node.target))
        compound = any(isinstance(each, n.Previous) for each in n.walk(node.value))
        operation = next(_terms(node.value))
        latches = isinstance(operation, n.Binary) and operation.operator in ("|", "&")
        is_flag = node.target.type.bare is t.BOOL
        if not latches and not is_flag:
            own = targets if compound else targets & self._reads(node.value)
            step.advances.update(place for place in own if not isinstance(place, str))
        if node is step.node or not compound:
            step.writes |= targets

    def _callee(self, call: n.Call) -> Function | None:
        """None for what is taken as a whole: a shipped function, or one that is called through a pointer."""
        function = call.function
        defined = self._definition(function) if isinstance(function, Function) and not function.header else None
        return defined if defined and defined.body else None

    def _call(self, call: n.Call, step: _Step) -> None:
        if callee := self._callee(call):
            step.calls.append(callee)
            for parameter, argument in zip(callee.parameters, call.arguments, strict=False):
                self._pass(step, self._reads(argument), [parameter])
                if _is_writable(argument) and not isinstance(t.referred(parameter.type).bare, t.Class):
                    self._pass(step, {parameter}, _root(argument))
        elif call.type is t.VOID and call.arguments:
            if memory := _memory_behind((call.object or call.arguments[0]).type):
                step.writes.add(memory)
            if call.object and _memory_behind(call.arguments[0].type):  # It is pointed somewhere else.
                step.writes.update(_root(call.object))

    def _pass(self, call: _Step, sources: set[Place], targets: Iterable[Place]) -> None:
        passing = _Step(call.node, self._function, (*call.guards, _Step(call.node, self._function, ())))
        passing.terms, passing.writes = [sources], set(targets)
        self.steps.append(passing)

    def _reads(self, node: n.Expression) -> set[Place]:
        found: set[Place | None] = set()
        for each in n.walk(node):
            match each:
                case n.Use():
                    found.add(each.variable)
                    if isinstance(each.variable.type, t.Reference) and t.is_scalar(each.type):
                        found.add(_memory_of(each.type))
                case n.Member():
                    found.add(each.field)
                case n.Dereference():
                    found.add(_memory_of(each.type))
                case n.Call():
                    found.add(self._callee(each) or _loaded_by(each))
        return {place for place in found if place}


def _loaded_by(call: n.Call) -> str | None:
    """A shipped function loads if it gives a scalar, from a handle and an index or from a pointer."""
    if not t.is_scalar(call.type):
        return None
    if not call.object and not call.arguments:
        return _CLOCK
    first = call.arguments[0].type if call.arguments else t.BOOL
    if call.object:
        return _memory_behind(call.object.type) if t.integer_of(first) not in (None, t.BOOL) else None
    return _memory_behind(first)
