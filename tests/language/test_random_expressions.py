"""Random expressions agree with g++ on values and with pycparser on trees."""

import random

import pytest
from pycparser import CParser, c_ast

from ascendc_emu.frontend import parser
from ascendc_emu.frontend import syntax as s
from ascendc_emu.frontend.names import Kind
from ascendc_emu.frontend.stream import Stream
from ascendc_emu.frontend.tokens import lex_line
from tests.language.expressions import FLOATS, INTEGERS, NAMES, REALS, integer, real
from tests.support import gxx_output, run_paths


@pytest.mark.parametrize("constant", ["", "const "], ids=["at run time", "folded"])
@pytest.mark.parametrize("seed", range(3))
def test_values(seed, constant, gxx, tmp_path):
    chance = random.Random(seed)
    lines = [f"{constant}{type} {name} = ({type}){chance.randrange(2**63)};" for name, type in NAMES.items()]
    lines += [f"{constant}{type} {name} = {chance.uniform(-50, 50)};" for name, type in REALS.items()]
    for _ in range(150):
        text = integer(chance, 4)
        lines.append(f'printf("%llu %zu\\n", (unsigned long long)({text}), sizeof({text}));')
        lines.append(f'printf("%.17g\\n", 0.0 + ({real(chance, 3)}));')
    source = tmp_path / "values.cpp"
    source.write_text("#include <cstdint>\n#include <cstdio>\nint main() {\n" + "\n".join(lines) + "\n}\n")
    expected = gxx_output(gxx, source, tmp_path, "-fwrapv", "-ffp-contract=off")
    assert run_paths(source).clean().stdout.splitlines() == expected.splitlines()


class Symbols:
    def classify(self, name):
        return Kind.TYPE if name.text in INTEGERS else Kind.VALUE


def ours(node):
    match node:
        case s.Parenthesized():
            return ours(node.inner)
        case s.Binary():
            return node.operator, ours(node.left), ours(node.right)
        case s.Unary():
            return node.operator, ours(node.operand)
        case s.Conditional():
            return "?:", ours(node.test), ours(node.then), ours(node.otherwise)
        case s.Cast():
            return getattr(node.type, "spelling", None) or node.type.name.text, ours(node.operand)
    return node.text if isinstance(node, s.Name) else node.value


def theirs(node):
    match node:
        case c_ast.BinaryOp():
            return node.op, theirs(node.left), theirs(node.right)
        case c_ast.UnaryOp():
            return node.op, theirs(node.expr)
        case c_ast.TernaryOp():
            return "?:", theirs(node.cond), theirs(node.iftrue), theirs(node.iffalse)
        case c_ast.Cast():
            return node.to_type.type.type.names[0], theirs(node.expr)
        case c_ast.ID():
            return node.name
    return float(node.value.rstrip("f")) if node.type in FLOATS else int(node.value.rstrip("uL"))


def test_trees():
    chance = random.Random(0)
    texts = [integer(chance, 5) for _ in range(300)]
    source = (
        "".join(f"typedef int {name};" for name in INTEGERS)
        + "void f() {"
        + "".join(f"{text};" for text in texts)
        + "}"
    )
    for text, tree in zip(texts, CParser().parse(source).ext[-1].body.block_items, strict=True):
        parsed = parser.parse("expression", parser.whole(Stream(lex_line(text, "text"))), Symbols())
        assert ours(parsed) == theirs(tree), text
