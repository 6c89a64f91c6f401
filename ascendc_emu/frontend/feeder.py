"""Feeds tokens to the grammar, making every choice that depends on context.

It parses one declaration or one statement at a time, when the passes ask for it, so that they know every name that
came before. It asks the automaton which terminals could stand here, and looks ahead only when several could.
"""

from __future__ import annotations

from collections import Counter
from typing import Any, NoReturn

from ascendc_emu.diagnostics import CompileError, Unsupported
from ascendc_emu.frontend import keywords, literals
from ascendc_emu.frontend import syntax as s
from ascendc_emu.frontend.automaton import Automaton
from ascendc_emu.frontend.builder import BUILDERS, declares_function
from ascendc_emu.frontend.names import CONVERSION, LITERAL_OPERATOR, TYPE_OF, Kind, NameReader, Symbols
from ascendc_emu.frontend.stream import Stream
from ascendc_emu.frontend.table import END_OF_INPUT
from ascendc_emu.frontend.tokens import CHARACTER, NAME, NUMBER, STRING

Step = tuple[str, Any, int]
"""A terminal (empty for tokens that the grammar never sees), its value, and the position after it."""

_CONSTANTS = {"true": (1, "bool"), "false": (0, "bool"), "nullptr": (None, "nullptr"), "this": (None, "this")}
_CONTINUATIONS = ("else", "catch", ";", ",")
_OPENING = frozenset({"(", "[", "PARAMETERS_OPEN", "BOUND_OPEN", "INDEX_OPEN"})
_TYPE_SYNONYMS = {"__half": "half", "_Float16": "half", "__fp16": "half", "__bf16": "bfloat16_t"}
_TYPE_SYNONYMS |= {"__int128_t": "__int128", "__uint128_t": "unsigned __int128"}
_NEVER_PLAIN = frozenset({*keywords.RESERVED, *keywords.TRAIT_CALLS, *TYPE_OF, "::", "~"})
_NOT_ALWAYS_PLAIN = frozenset({"~", "template", "sizeof", "throw", "try"})


class Feeder:
    def __init__(self, stream: Stream, symbols: Symbols, class_name: str | None = None) -> None:
        """`class_name` is given inside a class's body."""
        self.stream = stream
        self.attributes: list[s.Attribute] = []
        self.has_guessed = False
        """Whether it met a name whose kind was not known, so that another program might give another tree."""
        self._texts = stream.texts
        self._names = NameReader(self, symbols)
        self._class_name = class_name
        self._last_name = ""
        self._builders = BUILDERS | {"braced_list": self._braced_list, "brace_initializer": self._brace_initializer}

    # ---- Runs of the automaton

    def parse_one(self, start: str, position: int, stop: int) -> tuple[Any, int]:
        """Parse the declaration or statement that starts here, and return where it ends."""
        return self._run(start, position, stop, single=True)

    def parse_all(self, start: str, position: int, stop: int) -> Any:
        return self._run(start, position, stop)[0]

    def parse_list_item(self, start: str, position: int) -> tuple[Any, int]:
        """Parse up to the next comma, `>` or closing bracket that is not nested."""
        return self._run(start, position, self.stream.end, in_angles=True)

    def parse_angle_list(self, start: str, position: int) -> tuple[list[Any], int]:
        """Parse the items after a `<`, and return the position after its `>`."""
        items = []
        if self._texts[position] == ">":
            return [], position + 1
        while True:
            item, position = self.parse_list_item(start, position)
            items.append(item)
            if isinstance(item, s.Parameter):
                kind = Kind.TYPE_TEMPLATE if item.is_template else Kind.VALUE if item.type else Kind.TYPE
                self._names.declared[item.name] = kind
            if self._texts[position] not in (",", ">"):
                raise self.unexpected(position, "'>'")
            position += 1
            if self._texts[position - 1] == ">":
                return items, position

    def _run(
        self, start: str, position: int, stop: int, *, single: bool = False, in_angles: bool = False
    ) -> tuple[Any, int]:
        texts, tokens = self._texts, self.stream.tokens
        automaton = Automaton(start, self._builders)
        plain = keywords.TERMINALS.get
        previous = ""
        depth = 0
        while position < stop:
            text = texts[position]
            if in_angles and depth == 0 and text in (",", ">", ";", ")", "]", "}"):
                break
            terminal = plain(text)
            if text in (".", "->") and texts[position + 1] == "*":
                terminal, value, following = "MEMBER_OP", text + "*", position + 2
            elif terminal and text not in _NOT_ALWAYS_PLAIN:
                value, following = text, position + 1
            else:
                terminal, value, following = self._step(position, automaton, previous)
            if text == "noexcept" and not terminal and (depth or in_angles):
                self.attributes.pop()  # It belongs to the type of a parameter or of an argument.
            if terminal:
                if not automaton.feed(terminal, value, tokens[position]):
                    raise self._syntax_error(position, previous)
                previous = terminal
                if terminal == "NAME" and depth == 0:
                    self._last_name = text
                depth += (terminal in _OPENING) - (terminal in (")", "]"))
            position = following
            if single and depth == 0 and terminal in (";", "BRACES", ":"):
                continues = texts[position] in _CONTINUATIONS and automaton.accepts(texts[position])
                continues = continues and not (terminal == "BRACES" and declares_function(automaton.below_top))
                if not continues and automaton.accepts(END_OF_INPUT):
                    break
        if not automaton.feed(END_OF_INPUT, None, tokens[position]):
            raise self._syntax_error(position, previous)
        return automaton.result, position

    def _braced_list(self, braces: s.Braces) -> s.InitList:
        node = s.InitList(self.parse_all("list_items", braces.start, braces.stop))
        node.location = braces.location
        return node

    def _brace_initializer(self, braces: s.Braces) -> s.Initializer:
        return s.Initializer([self._braced_list(braces)], "{}")

    # ---- Errors

    def unexpected(self, position: int, wanted: str = "") -> CompileError:
        found = f"'{self._texts[position]}'" if self._texts[position] else "the end of the file"
        message = f"expected {wanted} before {found}" if wanted else f"unexpected {found}"
        return CompileError(message, self.stream.tokens[position].location, code="compile-syntax")

    def _syntax_error(self, position: int, previous: str) -> CompileError:
        tokens = self.stream.tokens
        last = tokens[position - 1]
        line_ended = position and (last.line != tokens[position].line or not self._texts[position])
        if line_ended and previous in (")", "]", "NAME", "OPERAND", "BRACES", "STEP_OP", "break", "continue"):
            end = last.location._replace(column=last.column + len(last.text))
            return CompileError("expected ';' at the end of the line", end, code="compile-syntax")
        return self.unexpected(position)

    def refuse(self, subject: str, position: int) -> NoReturn:
        raise Unsupported(f"{subject} not modelled", self.stream.tokens[position].location)

    # ---- Choosing a terminal

    def _step(self, position: int, automaton: Automaton, previous: str) -> Step:
        kind = self.stream.tokens[position].kind
        text = self._texts[position]
        if kind == NAME and text not in keywords.RESERVED:
            return self._name(position, automaton, previous)
        if kind in (NUMBER, STRING, CHARACTER) or text in _CONSTANTS:
            return self._literal(position)
        if text != "(" and (after := self._attributes(position)) != position:
            return "", None, after
        if kind == NAME:
            return self._keyword(position, automaton, previous)
        return self._punctuator(position, automaton, previous)

    def _located(self, node: s.Node, position: int) -> s.Node:
        node.location = self.stream.tokens[position].location
        return node

    def _literal(self, position: int) -> Step:
        tokens = self.stream.tokens
        token = tokens[position]
        after, suffix = position + 1, ""
        if token.kind == NAME:
            node = s.Literal(*_CONSTANTS[token.text])
        elif token.kind == NUMBER:
            suffix = literals.user_suffix(token)
            token = token.replaced(NUMBER, token.text.removesuffix(suffix))
            node = s.Literal(*literals.number(token))
        else:
            while token.kind == tokens[after].kind == STRING:
                after += 1
            value = literals.strings(tokens[position:after]) if token.kind == STRING else literals.character(token)
            node = s.Literal(*value)
            if tokens[after].kind == NAME and not tokens[after].spaced and self._texts[after].startswith(("s", "_")):
                suffix, after = self._texts[after], after + 1
        node.location = token.location
        if not suffix:
            return "OPERAND", node, after
        name = s.Name([s.Part(LITERAL_OPERATOR + suffix)])
        name.location = token.location
        return "OPERAND", self._located(s.UserLiteral(name, node, token.text * (token.kind == NUMBER)), position), after

    def _punctuator(self, position: int, automaton: Automaton, previous: str) -> Step:
        texts, tokens = self._texts, self.stream.tokens
        text = texts[position]
        after = position + 1
        terminal = text
        if text == "(":
            if automaton.accepts("PARAMETERS_OPEN") and (
                not automaton.accepts("(") or self._opens_parameters(position, previous)
            ):
                terminal = "PARAMETERS_OPEN"
        elif text == "{":
            braces = s.Braces(self.stream, after, self.stream.partner[position])
            return "BRACES", self._located(braces, position), braces.stop + 1
        elif text == "[":
            binds = previous in ("TYPE", "&", "&&") and "auto" in texts[max(position - 3, 0) : position]
            if automaton.accepts("BOUND_OPEN") and not binds:
                terminal = "BOUND_OPEN"
            elif previous in ("", ",") and automaton.start == "list_items" and texts[self.stream.skip(position)] == "=":
                terminal = "INDEX_OPEN"
        elif text == ":":
            terminal = "RANGE_COLON" if automaton.accepts("RANGE_COLON") else text
        elif text == ">":
            if tokens[after].painted and texts[after] == ">":
                return "SHIFT_OP", ">>", after + 1
            terminal = "ORDER_OP"
        elif text == "<<":
            if texts[after] == "<" and not tokens[after].spaced:
                return self._launch(after + 1)
            terminal = "SHIFT_OP"
        elif text == "...":
            if automaton.accepts("OPERAND"):
                return "OPERAND", self._located(s.Literal(None, "..."), position), after
        elif text == "::" and texts[after] in ("new", "delete"):
            return "NEW" if texts[after] == "new" else "DELETE_ROOTED", text, after + 1
        elif text == "::" or (text == "~" and (previous in (".", "->") or automaton.accepts("SPECIAL_NAME"))):
            return self._name(position, automaton, previous)
        return terminal, text, after

    def _launch(self, start: int) -> Step:
        position = start
        while self._texts[position : position + 3] != [">"] * 3 or self._texts[position + 3] == ">":
            if self._texts[position] in ("", ";"):
                raise self.unexpected(position, "'>>>'")
            position = self.stream.skip(position)
        return "LAUNCH", self.parse_all("list_items", start, position), position + 3

    def _keyword(self, position: int, automaton: Automaton, previous: str) -> Step:
        texts = self._texts
        text = texts[position]
        after = position + 1
        if text in keywords.TYPE_WORDS or text == "auto":
            return self._fundamental_type(position, automaton)
        if text in keywords.SPECIFIERS:
            if text == "extern" and texts[after] == '"C"':
                self.attributes.append(s.Attribute(s.C_LINKAGE, None))
            return "SPECIFIER", text, after + (text == "extern" and self.stream.tokens[after].kind == STRING)
        if previous == "->" and (text == "enum" or text in keywords.CLASS_KEYS):  # Braces after it are a body.
            name, _, after = self._names.read(after)
            return "TYPE", self._located(s.NamedType(name, text), position), after
        if text in ("class", "typename") and automaton.accepts("TYPE_KEY"):
            if "::" not in texts[after : after + 2] and texts[after + 1] != "<":
                return "TYPE_KEY", text, after
        elif text == "enum":
            scoped = texts[after] in ("class", "struct")
            return "ENUM_KEY", "enum class" if scoped else text, after + scoped
        elif text in keywords.NAMED_CASTS and texts[after] == "<":
            targets, after = self.parse_angle_list("type_id", after + 1)
            if len(targets) != 1:
                raise self.unexpected(after - 1, "one type")
            return "NAMED_CAST", (text, targets[0]), after
        elif text == "template" and previous not in (".", "->"):
            if texts[after] != "<":
                return text, text, after
            return "TEMPLATE_HEAD", *self.parse_angle_list("template_parameter", after + 1)
        elif text == "sizeof" and texts[after : after + 2] == ["...", "("]:
            name, _, after = self._names.read(after + 2)
            return "OPERAND", self._located(s.Query("sizeof...", name), position), after + 1
        elif text in ("noexcept", "throw") and not automaton.accepts("OPERAND"):
            test = s.Braces(self.stream, after + 1, self.stream.partner[after]) if texts[after] == "(" else None
            if text == "noexcept" or (test and test.start == test.stop):
                self.attributes.append(s.Attribute("noexcept", test))
            return "", None, test.stop + 1 if test else after
        elif text == "try" and not automaton.accepts(text):
            return self._function_try_block(position, automaton)
        elif text in keywords.ASSEMBLY:
            return self._assembly(position)
        if text in keywords.CLASS_KEYS:
            return "CLASS_KEY", text, after
        if text in ("typename", "decltype", "operator", "template"):
            return self._name(position, automaton, previous)
        return text, text, after

    def _assembly(self, position: int) -> Step:
        """One with no instruction and no operand only keeps a compiler from reordering, and nothing is reordered here."""
        texts = self._texts
        opening = position + 1 + (texts[position + 1].strip("_") == "volatile")
        inside = texts[opening + 1 : self.stream.partner.get(opening, opening)]
        if inside[:1] != ['""'] or not {'""', ":", "::", '"memory"'}.issuperset(inside):
            self.refuse(f"'{texts[position]}' is", position)
        return "", None, self.stream.skip(opening)

    def _function_try_block(self, position: int, automaton: Automaton) -> Step:
        """It is a body that holds one `try` statement."""
        if automaton.accepts(":") and not automaton.accepts(","):
            self.refuse("a try block around a constructor or a destructor is", position)
        stop = self.stream.skip(position + 1)
        while self._texts[stop] == "catch":
            stop = self.stream.skip(self.stream.skip(stop + 1))
        return "BRACES", self._located(s.Braces(self.stream, position, stop), position), stop

    def _fundamental_type(self, start: int, automaton: Automaton) -> Step:
        texts = self._texts
        position = ahead = start + 1
        while texts[ahead] in keywords.AMONG_TYPE_WORDS:
            ahead += 1
            position = ahead if texts[ahead - 1] in keywords.TYPE_WORDS else position
        if position == start + 1 and texts[start] not in ("signed", "unsigned"):
            alone = s.KeywordType(_TYPE_SYNONYMS.get(texts[start], texts[start]))
            return self._type_terminal(position, automaton), self._located(alone, start), position
        for at in range(start, position):  # As in `unsigned static int`, which the grammar sees with `static` first.
            if texts[at] in keywords.SPECIFIERS and not automaton.feed("SPECIFIER", texts[at], self.stream.tokens[at]):
                raise self.unexpected(at)
        words = Counter(text for text in texts[start:position] if text not in keywords.SPECIFIERS)
        sizes = ["short"] * words["short"] + ["long"] * words["long"]
        named = [word for word in words if word not in ("signed", "unsigned", "short", "long", *keywords.QUALIFIERS)]
        base = " ".join(sizes if sizes and named in ([], ["int"]) else sizes + named or ["int"])
        sign = "unsigned " if words["unsigned"] else "signed " if words["signed"] and base == "char" else ""
        node = self._located(s.KeywordType(sign + _TYPE_SYNONYMS.get(base, base)), start)
        if qualifiers := [word for word in words if word in keywords.QUALIFIERS]:
            node = self._located(s.QualifiedType(node, qualifiers), start)
        return self._type_terminal(position, automaton), node, position

    def _type_terminal(self, after: int, automaton: Automaton) -> str:
        if self._texts[after] not in ("(", "{") or not automaton.accepts("FUNCTIONAL_TYPE"):
            return "TYPE"
        is_type = automaton.accepts("TYPE") and (
            self._declarator_follows(after) or (automaton.start == "template_argument" and self._is_signature(after))
        )
        return "TYPE" if is_type else "FUNCTIONAL_TYPE"

    def _is_signature(self, position: int) -> bool:
        """A template argument that could be a type is one, as in `function<int()>`."""
        ends = self._texts[self.stream.skip(position)] in (">", ",", "const", "noexcept")
        return ends and self._texts[position] == "(" and self._opens_parameters(position, "TYPE")

    def _declarator_follows(self, position: int) -> bool:
        """Whether what follows a type is like `(*f)(int)`, `(x);` or `(int)`, rather than a cast's operand."""
        if self._texts[position] != "(":
            return False
        texts = self._texts
        after = self.stream.skip(position)
        starts_statement = texts[position - 2] in (";", "{", "}")
        if texts[position + 1] in ("*", "&") or texts[position + 2 : position + 4] == ["::", "*"]:
            return texts[after] in ("(", "[") or (
                starts_statement and after == position + 4 and texts[after] in (";", "=")
            )
        if texts[after] in (">", ",") and texts[position + 1] != ")":
            return self._opens_parameters(position, "TYPE")
        alone = after == position + 3 and self._names.starts_at(position + 1)
        return starts_statement and alone and texts[after] in (";", "=")

    def _opens_parameters(self, position: int, previous: str) -> bool:
        texts = self._texts
        first = self._attributes(position + 1, record=False)
        if previous in ("NAME", ")") and (
            self._class_name is not None or texts[self.stream.skip(position)] in ("{", "const", "noexcept", "->")
        ):
            return True
        if texts[first] in (")", "..."):
            return True
        if texts[first] in keywords.STARTS_TYPE:
            after = first + 1
        elif self._names.starts_at(first):
            _, kind, after = self._names.read(first)
            if kind is Kind.UNKNOWN:
                return self._looks_like_type(after)
            if kind not in (Kind.TYPE, Kind.TYPE_TEMPLATE):
                return False
        else:
            return False
        return texts[after] not in ("(", "{") or self._declarator_follows(after)

    def _looks_like_type(self, after: int) -> bool:
        """Guess for a name that is not known, so that it is reported as such and not as a syntax error."""
        texts = self._texts
        if texts[after] in keywords.QUALIFIERS or (self._names.starts_at(after) and texts[after] != "::"):
            return True
        if texts[after] not in ("*", "&"):
            return False
        return texts[after + 1] in (")", ",", ">") or (self._names.starts_at(after + 1) and texts[after + 2] == "=")

    def _looks_like_cast(self, start: int, after: int) -> bool:
        """Another guess, since a member's initialiser may use a type that its class declares further down."""
        texts = self._texts
        if texts[after] != ")":
            return texts[after] == "{"
        operand = self._names.starts_at(after + 1) or self.stream.tokens[after + 1].kind == NUMBER
        return operand and texts[start - 1] == "(" and texts[start - 2] not in ("if", "while", "switch", "constexpr")

    def _name(self, position: int, automaton: Automaton, previous: str) -> Step:
        texts = self._texts
        text = texts[position]
        if text in ("final", "override") and (not automaton.accepts("NAME") or texts[position + 1] in ("{", ":")):
            self.attributes.append(s.Attribute(text, None))
            return "", None, position + 1
        if texts[position + 1] == ":" and automaton.accepts("LABEL"):
            return "LABEL", text, position + 1
        if self._is_plain(position, automaton):
            self._note_declared(position, automaton, previous)
            return "NAME", self._names.plain(position), position + 1
        name, kind, after = self._names.read(position, previous in (".", "->") and not automaton.accepts("TYPE"))
        if name.text == "*":
            return "MEMBER_POINTER", name, after
        if texts[after] == "(" and texts[after + 1] != "*" and automaton.accepts("SPECIAL_NAME"):
            is_guide = kind is Kind.TYPE_TEMPLATE and texts[self.stream.skip(after)] == "->"
            if is_guide or self._is_special(name):
                return "SPECIAL_NAME", name, after
        if kind in (Kind.TYPE, Kind.TYPE_TEMPLATE):
            terminal = self._type_terminal(after, automaton)
            is_type = automaton.accepts(terminal) and previous not in ("CLASS_KEY", "ENUM_KEY")
        elif kind is Kind.UNKNOWN and automaton.accepts("OPERAND") and self._looks_like_cast(position, after):
            terminal = self._type_terminal(after, automaton)
            is_type = automaton.accepts(terminal)
        else:
            terminal = "TYPE"
            wanted = not automaton.accepts("NAME") or (kind is Kind.UNKNOWN and self._looks_like_type(after))
            is_type = wanted and automaton.accepts(terminal) and previous not in ("CLASS_KEY", "ENUM_KEY")
        if is_type:
            written = name.parts[-1].type if name.text == "decltype" else None
            return terminal, written or self._located(s.NamedType(name), position), after
        return "NAME", name, after

    def _is_plain(self, position: int, automaton: Automaton) -> bool:
        """Whether this is a name of one word where no type could stand, so that its kind does not matter."""
        following = self._texts[position + 1]
        if following in ("::", "<") or self._texts[position] in _NEVER_PLAIN:
            return False
        return not automaton.accepts("TYPE") and not (following in ("(", "{") and automaton.accepts("FUNCTIONAL_TYPE"))

    def _note_declared(self, position: int, automaton: Automaton, previous: str) -> None:
        between = previous in ("TYPE", "*", "&", "&&", "QUALIFIER") and self._texts[position + 1] in (
            "=",
            ":",
            ",",
            ")",
            "{",
        )
        if between and not automaton.accepts("OPERAND"):
            self._names.declared[self._texts[position]] = Kind.VALUE

    def _is_special(self, name: s.Name) -> bool:
        owner = name.parts[-2].text if len(name.parts) > 1 else self._class_name
        return name.text in (owner, "~", CONVERSION)

    # ---- Attributes

    def _attributes(self, position: int, record: bool = True) -> int:
        """Pass over the attributes here. They belong to the declaration as a whole."""
        texts, partner = self._texts, self.stream.partner
        found = self.attributes if record else []
        while True:
            text, following = texts[position], texts[position + 1]
            if text in keywords.ATTRIBUTE_WORDS:
                start, stop, after = position, position + 1, position + 1
            elif text in keywords.ATTRIBUTE_CALLS and following == "(":
                start, stop, after = position, partner[position + 1] + 1, partner[position + 1] + 1
            elif text == "__attribute__" and following == texts[position + 2] == "(":
                start, stop, after = position + 3, partner[position + 2], partner[position + 1] + 1
            elif text == following == "[":
                start, stop, after = position + 2, partner[position + 1], partner[position] + 1
            elif text == "[" and following in ("aicore", "host") and texts[position + 2] in ("]", ","):
                start, stop, after = position + 1, partner[position], partner[position] + 1
            else:
                return position
            while start < stop:
                start += 2 * (texts[start + 1] == "::")
                close = partner[start + 1] if texts[start + 1] == "(" and start + 1 < stop else None
                arguments = None if close is None else s.Braces(self.stream, start + 2, close)
                if texts[start] == "__kfc_workspace__":  # It marks one parameter, whose name ends what follows.
                    end = next(at for at in range(after, len(texts)) if texts[at] in (",", ")", "=", ";", ""))
                    arguments = s.Braces(self.stream, after, end)
                if arguments and texts[start].strip("_") in keywords.ATTRIBUTES_NOT_MODELLED:
                    self.refuse(f"the attribute '{texts[start]}' is", start)
                found.append(s.Attribute(texts[start].strip("_"), arguments, self._last_name))
                start = (close or start) + 2
            position = after
