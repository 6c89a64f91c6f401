"""Folds a qualified name, with its template arguments, into one node, and says what kind of thing it names."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, Protocol

from ascendc_emu.diagnostics import CompileError
from ascendc_emu.frontend import keywords
from ascendc_emu.frontend import syntax as s
from ascendc_emu.frontend.tokens import NAME

if TYPE_CHECKING:
    from ascendc_emu.frontend.feeder import Feeder

CONVERSION = "operator cast"
"""The name of every conversion function."""
LITERAL_OPERATOR = 'operator""'
TYPE_OF = ("typeof", "__typeof__")


class Kind(Enum):
    TYPE = "type"
    TYPE_TEMPLATE = "type template"
    VALUE = "value"
    VALUE_TEMPLATE = "value template"
    UNKNOWN = "unknown"


class Symbols(Protocol):
    """What the passes know, at this point of the program, about its names."""

    def classify(self, name: s.Name) -> Kind:
        """The last part's template arguments play no role."""

    def is_member_template(self, name: str, variable: str) -> bool:
        """Whether `variable.name` is a template or, if no such variable is known, whether any member so named is."""


Folded = tuple[s.Name, Kind, int]
"""A name, its kind, and the position after it."""

_PREFIXES = ("::", "typename", "decltype", "operator")
_AFTER_TEMPLATE_ID = ("(", ")", "::", "{", "}", "]", "&", "*", ",", ">", ";", "&&", "||", "?", ":", "...", "==", "!=")


def _extended(name: s.Name, part: s.Part) -> s.Name:
    longer = s.Name([*name.parts, part], name.rooted)
    longer.location = name.location
    return longer


class NameReader:
    def __init__(self, feeder: Feeder, symbols: Symbols) -> None:
        self.declared: dict[str, Kind] = {}
        """Names that the construct being parsed has itself declared, which the passes have not seen yet."""
        self._feeder = feeder
        self._symbols = symbols
        self._stream = feeder.stream
        self._folded: dict[int, Folded] = {}

    def starts_at(self, position: int) -> bool:
        text = self._stream.texts[position]
        if self._stream.tokens[position].kind == NAME:
            return text not in keywords.RESERVED or text in ("typename", "decltype", "operator")
        return text == "::"

    def read(self, position: int, after_dot: bool = False) -> Folded:
        if position not in self._folded:
            self._folded[position] = self._read(position, after_dot)
        return self._folded[position]

    def plain(self, position: int) -> s.Name:
        """A name of one word, without the cost of finding out what it is."""
        name = s.Name([s.Part(self._stream.texts[position])])
        name.location = self._stream.tokens[position].location
        return name

    def _read(self, position: int, after_dot: bool) -> Folded:
        texts = self._stream.texts
        if (
            texts[position + 1] not in ("<", "::", "(")
            and self.starts_at(position)
            and texts[position] not in _PREFIXES
        ):
            name = self.plain(position)
            return name, Kind.VALUE if after_dot else self._kind(name, False), position + 1
        start = position
        said_typename = texts[position] == "typename"
        position += said_typename
        name = s.Name([], rooted=texts[position] == "::")
        name.location = self._stream.tokens[position].location
        position += name.rooted
        dependent = False
        while True:
            said_template = texts[position] == "template"
            part, position = self._part(position + said_template)
            name = _extended(name, part)
            if texts[position] == "<" and part.type is None:
                if after_dot and not name.qualified:
                    plain = texts[start - 3] not in (".", "->", "::") and texts[start - 2] not in self.declared
                    generic = self._symbols.is_member_template(part.text, texts[start - 2] if plain else "")
                    self._feeder.has_guessed |= generic
                    is_base = texts[self._stream.skip_angles(position)] == "::"
                    kind = Kind.UNKNOWN if generic or is_base else Kind.VALUE
                else:
                    kind = self._kind(name, dependent)
                    if dependent and not said_typename and texts[self._stream.skip_angles(position)] != "::":
                        kind = Kind.VALUE
                position = self._arguments(part, position, Kind.VALUE_TEMPLATE if said_template else kind)
            if texts[position] != "::" or texts[position + 1] in ("new", "delete"):
                break
            if texts[position + 1] == "*":
                return _extended(name, s.Part("*")), Kind.VALUE, position + 2
            dependent = any(text in self.declared for text in texts[start:position])
            position += 1
        if said_typename or name.text == "decltype":
            return name, Kind.TYPE, position
        return name, Kind.VALUE if after_dot else self._kind(name, dependent), position

    def _kind(self, name: s.Name, dependent: bool) -> Kind:
        if dependent:
            return Kind.UNKNOWN
        if not name.qualified and name.text in self.declared:
            return self.declared[name.text]
        kind = self._symbols.classify(name)
        self._feeder.has_guessed |= kind is Kind.UNKNOWN
        return kind

    def _part(self, position: int) -> tuple[s.Part, int]:
        stream = self._stream
        text = stream.texts[position]
        if text == "operator":
            return self._operator(position + 1)
        if text == "decltype" and stream.texts[position + 1] == "(":
            close = stream.partner[position + 1]
            found: s.Node = s.KeywordType("decltype(auto)")
            if stream.texts[position + 2 : close] != ["auto"]:
                found = s.Decltype(self._feeder.parse_all("expression", position + 2, close))
            found.location = stream.tokens[position].location
            return s.Part(text, type=found), close + 1
        if text in TYPE_OF and stream.texts[position + 1] == "(":
            operand, close = self._feeder.parse_list_item("template_argument", position + 2)
            if close != stream.partner[position + 1]:
                raise self._feeder.unexpected(close, "')'")
            found = s.Decltype(operand, gnu=True)
            found.location = stream.tokens[position].location
            return s.Part("decltype", type=found), close + 1
        if text in keywords.TRAIT_CALLS and stream.texts[position + 1] == "(":
            types: list[s.Node] = []
            at = position + 1
            while not types or stream.texts[at] == ",":
                type, at = self._feeder.parse_list_item("type_id", at + 1)
                types.append(type)
            if at != stream.partner[position + 1]:
                raise self._feeder.unexpected(at, "')'")
            return s.Part(text, arguments=types), at + 1
        if text == "~":
            _, position = self._part(position + 1)
            return s.Part("~"), stream.skip_angles(position) if stream.texts[position] == "<" else position
        if stream.tokens[position].kind != NAME or text in keywords.RESERVED:
            raise self._feeder.unexpected(position, "a name")
        return s.Part(text), position + 1

    def _operator(self, position: int) -> tuple[s.Part, int]:
        stream = self._stream
        text = stream.texts[position]
        if text in ("new", "delete"):
            is_array = stream.texts[position + 1] == "["
            return s.Part(f"operator {text}{'[]' * is_array}"), position + 1 + 2 * is_array
        if text == '""':
            return s.Part(LITERAL_OPERATOR + stream.texts[position + 1]), position + 2
        if stream.tokens[position].kind != NAME and text != "::":
            is_pair = stream.texts[position : position + 2] == ["->", "*"] or (
                text == ">" and stream.tokens[position + 1].painted
            )
            length = 2 if text in ("(", "[") or is_pair else 1
            return s.Part("operator" + "".join(stream.texts[position : position + length])), position + length
        stop = position
        while stop < stream.end and stream.texts[stop] != "(":
            stop += 1
        return s.Part(CONVERSION, type=self._feeder.parse_all("type_id", position, stop)), stop

    def _arguments(self, part: s.Part, position: int, kind: Kind) -> int:
        """Read the template arguments at this `<`, if that is what it opens."""
        if kind in (Kind.TYPE_TEMPLATE, Kind.VALUE_TEMPLATE):
            part.arguments, position = self._feeder.parse_angle_list("template_argument", position + 1)
        elif kind is Kind.UNKNOWN:
            try:
                arguments, after = self._feeder.parse_angle_list("template_argument", position + 1)
            except CompileError:
                return position
            if self._stream.texts[after] in _AFTER_TEMPLATE_ID or self.starts_at(after):
                part.arguments, position = arguments, after
        return position
