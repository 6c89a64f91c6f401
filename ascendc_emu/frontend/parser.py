"""What the passes call to turn a range of tokens into trees."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from ascendc_emu.diagnostics import CompileError, Stop, Unsupported
from ascendc_emu.frontend import syntax as s
from ascendc_emu.frontend.feeder import Feeder
from ascendc_emu.frontend.names import Symbols
from ascendc_emu.frontend.stream import Stream


def whole(stream: Stream) -> s.Braces:
    return s.Braces(stream, 0, stream.end)


def parse_each(
    start: str,
    braces: s.Braces,
    symbols: Symbols,
    class_name: str | None = None,
    recover: Callable[[Stop, int], None] | None = None,
) -> Iterator[s.Node]:
    """Yield each `declaration` or `block_item`. The caller declares its names before asking for the next.

    With `recover`, an error and where its item starts are handed to it, and parsing goes on after the next `;` or `}`.
    """
    stream, position = braces.stream, braces.start
    while position < braces.stop:
        if (start, position) not in stream.parsed:
            try:
                stream.parsed[start, position] = _item(start, position, braces, symbols, class_name)
            except (CompileError, Unsupported) as error:
                if recover is None:
                    raise
                recover(error, position)
                position = _next_item(stream, position, braces.stop)
                continue
        node, position = stream.parsed[start, position]
        if position >= braces.stop and isinstance(braces, s.ValueBraces) and not isinstance(node, s.STATEMENTS):
            location, node = node.location, s.Return(node)
            node.location = location
        yield node


def _item(start: str, position: int, braces: s.Braces, symbols: Symbols, class_name: str | None) -> Any:
    """Its tree, and where it ends."""
    stream = braces.stream
    if stream.stored and (known := stream.stored.get((start, position), stream)):
        return known
    feeder = Feeder(stream, symbols, class_name)
    found = feeder.parse_one(start, position, braces.stop)
    _attach(feeder.attributes, found[0])
    if stream.stored and not feeder.has_guessed:
        stream.stored.put((start, position), stream, found)
    return found


def _next_item(stream: Stream, position: int, stop: int) -> int:
    while position < stop:
        ends, position = stream.texts[position] in (";", "{"), stream.skip(position)
        if ends and stream.texts[position] not in ("else", "catch", ",", "(", ".", ")"):
            break
    return position


def parse(start: str, braces: s.Braces, symbols: Symbols) -> Any:
    """Parse the whole range as one start symbol of the grammar."""
    key = start, braces.start
    if key not in braces.stream.parsed:
        braces.stream.parsed[key] = Feeder(braces.stream, symbols).parse_all(start, braces.start, braces.stop), 0
    return braces.stream.parsed[key][0]


def parse_attribute_arguments(attribute: s.Attribute, symbols: Symbols) -> list[s.Node]:
    """Each argument is a type or an expression."""
    braces = attribute.arguments
    if braces is None:
        return []
    key = "attribute", braces.start
    if key not in braces.stream.parsed:
        feeder = Feeder(braces.stream, symbols)
        arguments, position = [], braces.start
        while position < braces.stop:
            argument, position = feeder.parse_list_item("template_argument", position)
            arguments.append(argument)
            position += 1
        braces.stream.parsed[key] = arguments, position
    found: list[s.Node] = braces.stream.parsed[key][0]
    return found


def _attach(attributes: list[s.Attribute], node: s.Node) -> None:
    while isinstance(node, s.Template):
        node = node.declaration
    if isinstance(node, s.Namespace):
        node.is_c = any(each.name == s.C_LINKAGE for each in attributes)
    if isinstance(node, s.Declaration):
        node.attributes = attributes
        written = node.type.inner if isinstance(node.type, s.QualifiedType) else node.type
        if isinstance(written, (s.ClassSpecifier, s.EnumSpecifier)):
            written.attributes = attributes
