"""The inner loops of the ufuncs, as LLVM text. NumPy gives each the operands' addresses, the counts and the strides."""

from __future__ import annotations

from collections.abc import Callable, Sequence

_LANES = 16
_SIZES = {"half": 2, "float": 4}
_HEAD = "define void @loop(ptr %addresses, ptr %counts, ptr %strides, ptr %data) {\nentry:"


class Lines:
    """Operations on vectors of `lanes` elements. Each method gives the name of its result."""

    def __init__(self, prefix: str, lanes: int) -> None:
        self.text: list[str] = []
        self._prefix, self.lanes = prefix, lanes

    def of(self, element: str) -> str:
        return f"<{self.lanes} x {element}>"

    def put(self, operation: str) -> str:
        name = f"%{self._prefix}{len(self.text)}"
        self.text.append(f"{name} = {operation}")
        return name

    def convert(self, kind: str, value: str, source: str, result: str) -> str:
        return self.put(f"{kind} {self.of(source)} {value} to {self.of(result)}")

    def with_constant(self, kind: str, type: str, value: str, constant: int) -> str:
        return self.put(f"{kind} {self.of(type)} {value}, <{', '.join([f'{type} {constant}'] * self.lanes)}>")

    def select(self, condition: str, type: str, first: str, second: str) -> str:
        return self.put(f"select {self.of('i1')} {condition}, {self.of(type)} {first}, {self.of(type)} {second}")

    def is_nan(self, value: str) -> str:
        return self.put(f"fcmp uno {self.of('float')} {value}, {value}")

    def widened(self, half: str) -> str:
        return self.convert("fpext", half, "half", "float")

    def narrowed(self, value: str) -> str:
        return self.convert("fptrunc", value, "float", "half")


def widen(lines: Lines, x: str) -> str:
    """The processor would make a signalling NaN quiet, and NumPy does not."""
    value, bits = lines.widened(x), lines.convert("sext", lines.convert("bitcast", x, "half", "i16"), "i16", "i32")
    nan = lines.with_constant("or", "i32", lines.with_constant("shl", "i32", bits, 13), 0x7F80_0000)
    return lines.select(lines.is_nan(value), "float", lines.convert("bitcast", nan, "i32", "float"), value)


def narrow(lines: Lines, x: str) -> str:
    """A NaN keeps the top of its payload, or else gets its lowest bit."""
    bits = lines.convert("bitcast", x, "float", "i32")
    top = lines.with_constant("and", "i32", lines.with_constant("lshr", "i32", bits, 13), 0x7FFF)
    is_lost = lines.convert("zext", lines.with_constant("icmp eq", "i32", top, 0x7C00), "i1", "i32")
    nan = lines.with_constant("and", "i32", lines.with_constant("lshr", "i32", bits, 16), 0x8000)
    for part in top, is_lost:
        nan = lines.put(f"or {lines.of('i32')} {nan}, {part}")
    nan = lines.convert("bitcast", lines.convert("trunc", nan, "i32", "i16"), "i16", "half")
    return lines.select(lines.is_nan(x), "half", nan, lines.narrowed(x))


def on_halves(operation: str, survivor: int, lines: Lines, *operands: str) -> str:
    """A float has so many more bits that rounding twice does no harm. Of two NaNs, operand `survivor` is the result."""
    wide = [lines.widened(each) for each in operands]
    wide[1 - survivor] = lines.select(lines.is_nan(wide[survivor]), "float", wide[survivor], wide[1 - survivor])
    return lines.narrowed(lines.put(f"{operation} {lines.of('float')} {wide[0]}, {wide[1]}"))


def extreme(type: str, is_maximum: bool, lines: Lines, x: str, y: str) -> str:
    """A NaN wins, and the first of two. +0 counts as above -0."""
    word = f"i{8 * _SIZES[type]}"
    left, right = (lines.widened(each) if type == "half" else each for each in (x, y))
    x, y = (lines.convert("bitcast", each, type, word) for each in (x, y))
    wins = lines.put(f"fcmp {'ogt' if is_maximum else 'olt'} {lines.of('float')} {left}, {right}")
    chosen = lines.select(lines.put(f"or {lines.of('i1')} {wins}, {lines.is_nan(left)}"), word, x, y)
    tied = lines.put(f"{'and' if is_maximum else 'or'} {lines.of(word)} {x}, {y}")
    is_tie = lines.put(f"fcmp oeq {lines.of('float')} {left}, {right}")
    return lines.convert("bitcast", lines.select(is_tie, word, tied, chosen), word, type)


def _words(array: str, type: str, count: int) -> list[str]:
    """Loads the first items of a parameter, as `%array0` and so on."""
    return [
        f"%{array}{at}.at = getelementptr i64, ptr %{array}, i64 {at}\n%{array}{at} = load {type}, ptr %{array}{at}.at"
        for at in range(count)
    ]


def elementwise(types: Sequence[str], body: Callable[..., str]) -> str:
    """`types` end with the result's. Whole vectors go first, if each operand is dense or a single element."""
    text = [_HEAD, *_words("addresses", "ptr", len(types)), *_words("strides", "i64", len(types))]
    text += _words("counts", "i64", 1)
    entry, suits, places = Lines("e", _LANES), "true", []
    for at, type in enumerate(types):
        fits = entry.put(f"icmp eq i64 %strides{at}, {_SIZES[type]}")
        places.append(f"%addresses{at}")
        if at < len(types) - 1:
            is_single, spread = entry.put(f"icmp eq i64 %strides{at}, 0"), entry.put(f"alloca {entry.of(type)}")
            places[at] = entry.put(f"select i1 {is_single}, ptr {spread}, ptr %addresses{at}")
            first = entry.put(f"load <1 x {type}>, ptr %addresses{at}, align 1")
            copies = entry.put(
                f"shufflevector <1 x {type}> {first}, <1 x {type}> poison, {entry.of('i32')} zeroinitializer"
            )
            entry.text.append(f"store {entry.of(type)} {copies}, ptr {spread}")
            fits = entry.put(f"or i1 {fits}, {is_single}")
        suits = entry.put(f"and i1 {suits}, {fits}")
    whole = entry.put(f"select i1 {suits}, i64 {entry.put(f'and i64 %counts0, -{_LANES}')}, i64 0")
    text += ["%empty = icmp eq i64 %counts0, 0", "br i1 %empty, label %end, label %start", "start:", *entry.text]
    text += ["br label %wide"]
    singles = [f"%addresses{at}" for at in range(len(types))]
    for name, lanes, bases, before, start, stop, after in (
        ("wide", _LANES, places, "start", "0", whole, "rest"),
        ("rest", 1, singles, "wide", whole, "%counts0", "end"),
    ):
        lines = Lines(name, lanes)
        pointers = [
            lines.put(f"getelementptr i8, ptr {base}, i64 {lines.put(f'mul i64 %{name}.at, %strides{at}')}")
            for at, base in enumerate(bases)
        ]
        values = [
            lines.put(f"load {lines.of(type)}, ptr {each}, align 1")
            for type, each in zip(types[:-1], pointers, strict=False)
        ]
        lines.text.append(f"store {lines.of(types[-1])} {body(lines, *values)}, ptr {pointers[-1]}, align 1")
        text += [
            f"{name}:\n%{name}.at = phi i64 [{start}, %{before}], [%{name}.next, %{name}.body]",
            f"%{name}.more = icmp slt i64 %{name}.at, {stop}\nbr i1 %{name}.more, label %{name}.body, label %{after}",
            f"{name}.body:",
            *lines.text,
            f"%{name}.next = add i64 %{name}.at, {lanes}\nbr label %{name}",
        ]
    return "\n".join([*text, "end:\nret void\n}"])


def _added(lines: Lines, type: str, x: str, y: str) -> str:
    if type == "half":
        x, y = lines.widened(x), lines.widened(y)
    total = lines.put(f"fadd {lines.of('float')} {x}, {y}")
    return lines.narrowed(total) if type == "half" else total


def row_sums(type: str, width: int) -> str:
    """For the signature `(r,n)->()`: each of the dense rows is added as a tree, and then their sums in turn."""
    lines = Lines("v", width)
    offset = lines.put(f"add i64 {lines.put('mul i64 %item, %strides0')}, {lines.put('mul i64 %row, %strides2')}")
    level = lines.put(
        f"load {lines.of(type)}, ptr {lines.put(f'getelementptr i8, ptr %addresses0, i64 {offset}')}, align 1"
    )
    while lines.lanes > 1:
        pair = f"{lines.of(type)} {level}, {lines.of(type)} poison"
        lines.lanes //= 2
        picks = (", ".join(f"i32 {2 * at + odd}" for at in range(lines.lanes)) for odd in (0, 1))
        left, right = (lines.put(f"shufflevector {pair}, {lines.of('i32')} <{each}>") for each in picks)
        level = _added(lines, type, left, right)
    total, one = _added(lines, type, "%sum", level), lines.of(type)
    operands = [*_words("addresses", "ptr", 2), *_words("strides", "i64", 3), *_words("counts", "i64", 2)]
    return "\n".join([
        _HEAD, *operands, "br label %items",
        "items:\n%item = phi i64 [0, %entry], [%item.next, %done]",
        "%items.more = icmp slt i64 %item, %counts0\nbr i1 %items.more, label %rows, label %end",
        f"rows:\n%row = phi i64 [0, %items], [%row.next, %rows]\n%sum = phi {one} [<{type} -0.0>, %items], [{total}, %rows]",
        *lines.text,
        "%row.next = add i64 %row, 1\n%rows.more = icmp slt i64 %row.next, %counts1",
        "br i1 %rows.more, label %rows, label %done",
        "done:\n%skip = mul i64 %item, %strides1\n%out = getelementptr i8, ptr %addresses1, i64 %skip",
        f"store {one} {total}, ptr %out, align 1\n%item.next = add i64 %item, 1\nbr label %items",
        "end:\nret void\n}",
    ])  # fmt: skip
