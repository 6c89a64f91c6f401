"""Python text for functions and statements."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ascendc_emu.codegen.batching import BatchedLoop
from ascendc_emu.codegen.counting import counted_range, counter_of, is_short
from ascendc_emu.codegen.hot.loops import HotLoop
from ascendc_emu.codegen.jumps import Jumps
from ascendc_emu.codegen.source import Lines
from ascendc_emu.codegen.tallies import skip_tally
from ascendc_emu.codegen.types import all_fields, holds_value
from ascendc_emu.codegen.values import Values, Variant, is_boxed
from ascendc_emu.diagnostics.statements import ENDLESS_POLL, NO_POLL
from ascendc_emu.ir import nodes as n
from ascendc_emu.ir import types as t
from ascendc_emu.ir.symbols import Function, Variable

if TYPE_CHECKING:
    from ascendc_emu.codegen.module import Module


_SHORT_CHAIN = 4
_READS = (n.Use, n.Constant, n.Convert, n.Binary, n.Member, n.Self)


def _continues(node: n.Node) -> bool:
    if isinstance(node, n.Jump):
        return node.kind == "continue"
    return not isinstance(node, n.Loop | n.Expression) and any(map(_continues, n.children(node)))


def _shares_unfinished_object(function: Function) -> bool:
    """Whether it is a constructor or a destructor that uses `this` for more than reaching its fields and its bases."""
    if function.body is None or not (function.is_constructor or function.name == "~"):
        return False
    uses = 0
    for node in n.walk(function.body):
        part = node.target if isinstance(node, n.Initialize) else node.operand if isinstance(node, n.Destroy) else None
        uses += isinstance(node, n.Self)
        uses -= isinstance(node, n.Member) and isinstance(node.object, n.Self)
        uses -= isinstance(part, n.Retype) and isinstance(part.operand, n.Self)
    return uses > 0


class FunctionWriter:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.values = Values(module)
        self.lines = Lines()
        self._hot: dict[n.Loop, HotLoop | None] = {}
        self._scopes: list[str] = []
        self._jumps = Jumps(self.lines, self.enter)
        self._falls_off = "return"

    # ---- Entry points

    def function(self, name: str, function: Function) -> Lines:
        assert function.body is not None
        values, lines = self.values, self.lines
        lines.location, values.body = function.location, function.body
        values.constructs = function.is_constructor
        if not function.header:
            self.values.ending = self.module.escapes.objects(function)
        if function.is_kernel or function.name == "main":  # Nothing is left to use what ends with it.
            self.values.ending -= {*function.parameters, *_declared(function.body.statements)}
        parameters = ["this"] * bool(function.owner) + [values.name(each) for each in function.parameters]
        if function.is_constructor:
            self._falls_off = "return this"
        elif function.type.result is not t.VOID:
            self._falls_off = "return 0" if function.name == "main" else "no_result()"
        with lines.block(f"def {name}({', '.join(parameters + ['*rest'] * function.type.variadic)})"):
            start = len(lines.items)
            for each in filter(is_boxed, function.parameters):
                lines.add(f"{values.name(each)} = {values.boxed(each.type, values.name(each))}")
            self.enter()
            with self.module.sites.function(lines, str(function)), self._dispatching(function):
                self._body(function)
            lines.location = function.location
            lines.add(self._falls_off)
            if self._jumps.crossings:
                lines.items.insert(start, (" jump = 0", function.location))
        return lines

    def _body(self, function: Function) -> None:
        """A parameter with a destructor is left alone, as its caller runs that afterwards."""
        assert function.body is not None
        ending = [each for each in function.parameters if each in self.values.ending and _is_plain_data(each.type)]
        scope = self.values.temporary("objects") if ending else ""
        with self._destroying(scope):
            for each in ending:
                self._end_with(scope, each)
            self.statement(function.body)

    def _end_with(self, scope: str, variable: Variable) -> None:
        """It ends after its destructor, which comes later in the list."""
        entry = f"({self.module.ender(repr(variable.name), variable.location)}, {self.values.name(variable)})"
        self.lines.add(f"{scope}.insert({-1 if variable.destructor else f'len({scope})'}, {entry})")

    @contextmanager
    def _dispatching(self, function: Function) -> Iterator[None]:
        """While a constructor or a destructor runs, virtual calls stay in its class, whoever makes them."""
        cls = function.owner
        if cls and cls.virtuals and not cls.header and _shares_unfinished_object(function):
            table = self.module.virtual_table(cls)
            with self.lines.block(f"with as_base(this, {self.module.types.class_of(cls)}, {table})"):
                yield
        else:
            yield

    def expression(self, name: str, expression: n.Expression) -> Lines:
        with self.lines.block(f"def {name}()"):
            self.statement(n.Return(expression))
        return self.lines

    def static_variable(self, name: str, variable: Variable) -> Lines:
        """A static local that waits for its first pass is None until then."""
        self.lines.location = self.values.location = variable.location
        if variable.initializer is None:
            self.lines.add(f"{name} = None")
        else:
            self._declare(variable, variable.initializer, name)
        return self.lines

    def existing_variable(self, variable: Variable) -> Lines:
        """Initialise a variable of static storage that had to exist, as zeros, before its initialiser could run."""
        self.lines.location = self.values.location = variable.location
        assert variable.initializer is not None
        self.values.variant = Variant(zeroed=True)
        self._effect(n.initialization_in_place(variable, variable.initializer))
        if variable.destructor:
            destructor = self.values.destructor(variable.type, variable.destructor)
            self.lines.add(f"keep(link.at_exit, {destructor}, {self.values.name(variable)})")
        return self.lines

    def enter(self) -> None:
        """For other modes: called at the start of each function and of each pass of a loop."""

    # ---- Statements

    def statement(self, node: n.Node) -> None:
        lines, values = self.lines, self.values
        if node.location.file:
            lines.location = values.location = node.location
        match node:
            case n.Evaluate():
                self._effect(node.expression)
            case n.Declare():
                if node.variable.on_first_pass:
                    name = values.name(node.variable)
                    with lines.block(f"if globals()[{name!r}] is None"):
                        self._declare(node.variable, node.value, f"globals()[{name!r}]")
                else:
                    self._declare(node.variable, node.value, values.name(node.variable))
                    if node.variable in self.values.ending and self._scopes[-1]:
                        self._end_with(self._scopes[-1], node.variable)
            case n.Block():
                self._block(node)
            case n.If():
                self._if(node)
            case n.Loop():
                with self._polling(node):
                    self._loop(node)
            case n.Return():
                value = node.value
                if value:
                    self._mark(value)
                self._full(lambda: [f"return {values.value(value)}" if value else self._falls_off])
            case n.Jump():
                self._jumps.jump(node.kind + node.label)
            case n.Switch():
                self._block(node.body, self._condition(node.value, values.value))
            case n.Try():
                self._try(node)
            case n.Refuse():
                found = node.diagnostic
                lines.add(f"link.refuse({found.code!r}, {found.message!r}, {tuple(found.location)!r})")

    def _mark(self, node: n.Expression, name: str = "", is_test: bool = False) -> None:
        """Come before a full expression."""
        polls = self.values.variant.polls
        poll = min((kind for each, kind in polls if each is node), default=NO_POLL)
        self.values.polls = polls if poll else frozenset()
        self.lines.add(self.module.sites.mark_of(node, self.lines.location, name, poll, is_test))

    def _full(self, texts: Callable[[], list[str]]) -> None:
        """Emit the lines of one full expression, and then the destruction of its temporaries."""
        made = texts()
        cleanups, self.values.cleanups = self.values.cleanups, ""
        with self._destroying(cleanups):
            for text in made:
                self.lines.add(text)

    @contextmanager
    def _destroying(self, cleanups: str) -> Iterator[None]:
        if not cleanups:
            yield
            return
        location = self.lines.location
        self.lines.add(f"{cleanups} = []")
        with self.lines.block("try"):
            yield
        self.lines.location = location
        with self.lines.block("finally"):
            self.lines.add(f"unwind({cleanups})")

    def _effect(self, node: n.Expression) -> None:
        self._mark(node)
        self._full(lambda: self._effects(node))

    def _effects(self, node: n.Expression) -> list[str]:
        values = self.values
        if isinstance(node, n.Assign) and holds_value(node.type):
            place, text = values.prepare(node, simple=True)
            return [*place.setup, place.statement(text)]
        if isinstance(node, n.Sequence):
            return [text for each in [*node.effects, node.result] for text in self._effects(each)]
        if isinstance(node, n.Initialize):
            return [values.initialize(node, as_statement=True)]
        if isinstance(node, n.Convert) and node.type is t.VOID:
            return self._effects(node.operand)
        return [values.call(node) if isinstance(node, n.Call) else values.value(node)]

    def _declare(self, variable: Variable, value: n.Expression, target: str) -> None:
        def texts() -> list[str]:
            text = self.values.initial(value, variable.name)
            if variable.destructor:
                cleanups = "link.at_exit" if variable.key else self._scopes[-1]
                text = f"keep({cleanups}, {self.values.destructor(variable.type, variable.destructor)}, {text})"
            return [f"{target} = {self.values.boxed(variable.type, text) if is_boxed(variable) else text}"]

        variant = self.values.variant
        self.values.variant = variant._replace(zeroed=True) if variable.key else variant
        self._mark(value, variable.name)
        self._full(texts)
        self.values.variant = variant

    def _condition(self, node: n.Expression, spell: Callable[[n.Expression], str]) -> str:
        """A value that has temporaries is computed by statements of its own."""
        self._mark(node, is_test=True)
        text = spell(node)
        if not self.values.cleanups:
            return text
        name = self.values.temporary()
        self._full(lambda: [f"{name} = {text}"])
        return name

    def _if(self, node: n.If) -> None:
        """A chain of `else if` stays flat, since Python allows only so much indentation."""
        lines, values = self.lines, self.values
        links = [node]
        while isinstance(rest := _unbraced(links[-1].otherwise), n.If):
            links.append(rest)
        if len(links) <= _SHORT_CHAIN:
            with lines.block(f"if {self._condition(node.test, values.test)}"):
                self.statement(node.then)
            if node.otherwise:
                with lines.block("else"):
                    self.statement(node.otherwise)
            return
        undecided = values.temporary("undecided")
        lines.add(f"{undecided} = True")
        for link in links:
            with lines.block(f"if {undecided}"):
                if link is not node:
                    self.enter_link(link)
                with lines.block(f"if {self._condition(link.test, values.test)}"):
                    lines.add(f"{undecided} = False")
                    self.statement(link.then)
        if last := links[-1].otherwise:
            with lines.block(f"if {undecided}"):
                self.statement(last)

    def enter_link(self, link: n.If) -> None:
        """Come before the test of an `else if` in a long chain."""
        self.lines.location = self.values.location = link.location

    def _block(self, node: n.Block, switched: str | None = None) -> None:
        statements = node.statements
        self._check_bound(node)
        owns = any((each.destructor and not each.key) or each in self.values.ending for each in _declared(statements))
        self._scopes.append(self.values.temporary("objects") if owns else "")
        with self._destroying(self._scopes[-1]):
            if switched is not None or any(isinstance(each, n.Label) for each in statements):
                self._labelled(statements, switched)
            elif self.module.short_cuts and (batched := BatchedLoop.of(node)):
                self.statement(statements[0])
                batched.emit(self.lines, self.values)
                self.statement(statements[1])
            elif not self._is_hot(node) and (counted := counted_range(node, self.values)):
                loop = statements[1]
                assert isinstance(loop, n.Loop)
                handles = {"break": ["break"], "continue": ["continue"]}
                with self._polling(loop, is_short(node)), self._jumps.loop(f"for {counted}", handles):
                    self.statement(loop.body)
            else:
                for each in statements:
                    self.statement(each)
        self._scopes.pop()

    def _check_bound(self, node: n.Block) -> None:
        """If the block is a counted loop. Its bound is a count, and neither `range` nor machine code would test it."""
        counter = counter_of(node) if self.lines.location.in_user_code else None
        if counter is None:
            return
        parts = list(n.walk(counter.bound))
        is_read = all(isinstance(each, _READS) for each in parts) and not isinstance(counter.bound, n.Constant)
        if is_read or not isinstance(counter.start, n.Constant):
            self.lines.add(self.module.sites.mark(self.lines.location))
        may_be_set = any(isinstance(each, n.Call | n.Assign) for each in n.walk(counter.start))
        is_ready = not (may_be_set and any(isinstance(each, n.Member) for each in parts))
        if (
            is_read
            and is_ready
            and not any(isinstance(each, n.Use) and each.variable is counter.variable for each in parts)
        ):
            self.lines.add(f"if type(w := {self.values.value(counter.bound)}) is not int: counted(w)")

    @contextmanager
    def _polling(self, loop: n.Loop, has_few_passes: bool = False) -> Iterator[None]:
        """A few tries are no way to wait for another core."""
        values, outer = self.values, self.values.variant
        polls = (
            self.module.polls.polls(loop) if self.lines.location.in_user_code and not has_few_passes else frozenset()
        )
        if any(kind == ENDLESS_POLL for _, kind in polls):
            self.lines.add("cursor.waits += 1")
        values.variant = outer._replace(polls=outer.polls | polls)
        yield
        values.variant = outer

    def _labelled(self, statements: list[n.Statement], switched: str | None) -> None:
        """Each label starts a segment, which runs if control entered at it or before it."""
        lines, entry = self.lines, self.values.temporary("entry")
        segments: list[list[n.Statement]] = [[]]
        starts: dict[str | int | None, int] = {}
        for each in statements:
            if isinstance(each, n.Label):
                segments += [[]] if segments[-1] or len(segments) == 1 else []
                starts[each.name] = len(segments) - 1
            else:
                segments[-1].append(each)
                if (
                    isinstance(each, n.Declare)
                    and not each.variable.key
                    and not isinstance(each.variable.type, t.Reference)
                ):
                    self._declare_skipped(each.variable, each.value)
        handles = {
            f"goto{name}": [f"{entry} = {at}", "continue"] for name, at in starts.items() if isinstance(name, str)
        }
        if switched is None:
            lines.add(f"{entry} = 0")
        else:
            cases = {name: at for name, at in starts.items() if isinstance(name, int)}
            table = self.module.define(("cases", repr(cases)), "cases", lambda: repr(cases))
            lines.add(f"{entry} = {table}.get(({switched}) or 0, {starts.get(None, len(segments))})")
            handles["break"] = ["break"]
        with self._jumps.loop("while True", handles):
            for at, segment in enumerate(segments):
                with lines.block(f"if {entry} <= {at}"):
                    for each in segment:
                        self.statement(each)
            lines.add("break")

    def _declare_skipped(self, variable: Variable, value: n.Expression) -> None:
        """A jump may pass over a declaration that runs no constructor. The variable exists all the same."""
        if t.is_scalar(variable.type) or n.is_blank(value):
            self.lines.add(f"{self.values.name(variable)} = {self.zero(variable)}")

    def zero(self, variable: Variable) -> str:
        text = f"{self.module.types.of(variable.type)}.new()"
        return self.values.boxed(variable.type, text) if is_boxed(variable) else text

    def _is_hot(self, block: n.Block) -> bool:
        """Whether the block is a counted loop that may be compiled."""
        counter, loop = counter_of(block), block.statements[-1:]
        if not (counter and isinstance(loop[0], n.Loop)):
            return False
        self._hot[loop[0]] = None if is_short(block) else HotLoop.of(self.module, loop[0], counter)
        return self._hot[loop[0]] is not None

    def _loop(self, node: n.Loop) -> None:
        lines, location = self.lines, self.lines.location
        hot = self._hot[node] if node in self._hot else HotLoop.of(self.module, node)
        if self.module.short_cuts:
            skip_tally(node, lines, self.values)
        if hot:
            hot.start(lines, self.values)
        once = (node.step is not None or node.test_last) and _continues(node.body)
        with self._jumps.loop("while True", {"break": ["break"]} | ({} if once else {"continue": ["continue"]})):
            if not node.test_last:
                self._leave_unless(node.test)
            if once:
                with self._jumps.loop("while True", {"continue": ["break"]}):
                    self.statement(node.body)
                    lines.add("break")
            else:
                self.statement(node.body)
            lines.location = self.values.location = location
            if node.step:
                self._effect(node.step)
            if hot:
                hot.end_pass(lines, self.values)
            if node.test_last:
                self._leave_unless(node.test)
        if hot:
            hot.define(self.values)

    def _leave_unless(self, test: n.Expression | None) -> None:
        if test is not None:
            self.lines.add(f"if not {self._condition(test, self.values.test)}: break")

    def _caught(self, variable: Variable, exception: str) -> str:
        if isinstance(variable.type, t.Reference):
            return f"Pointer({exception}.box)" if t.is_scalar(variable.type.target) else f"{exception}.value"
        text = f"{self.module.types.of(variable.type)}.copy({exception}.value)"
        return self.values.boxed(variable.type, text) if is_boxed(variable) else text

    def _try(self, node: n.Try) -> None:
        lines, values, caught = self.lines, self.values, self.values.temporary("caught")
        with lines.block("try"):
            self.statement(node.body)
        with lines.block(f"except Thrown as {caught}"):
            for at, handler in enumerate(node.handlers):
                variable = handler.variable
                type = self.module.types.of(t.referred(variable.type)) if variable else ""
                with lines.block(f"{'elif' if at else 'if'} {f'{caught}.is_a({type})' if variable else True}"):
                    if variable:
                        lines.add(f"{values.name(variable)} = {self._caught(variable, caught)}")
                    with lines.block("try"):
                        self.statement(handler.body)
                    lines.add(f"finally: {caught}.handled()")
            lines.add("else: raise")


def _declared(statements: list[n.Statement]) -> list[Variable]:
    return [each.variable for each in statements if isinstance(each, n.Declare)]


def _is_plain_data(type: t.Type) -> bool:
    leaf = t.innermost(type)
    if isinstance(leaf, t.Class):
        return not leaf.virtuals and all(_is_plain_data(field.type) for field, _ in all_fields(leaf))
    return t.is_arithmetic(leaf)


def _unbraced(node: n.Statement | None) -> n.Statement | None:
    while isinstance(node, n.Block) and len(node.statements) == 1:
        node = node.statements[0]
    return node
