"""Seeded random C expressions that have no undefined behaviour once signed overflow wraps."""

INTEGERS = ("int8_t", "uint8_t", "int16_t", "uint16_t", "int32_t", "uint32_t", "int64_t", "uint64_t", "bool")
FLOATS = ("float", "double")
NAMES = {f"v{at}": type for at, type in enumerate(INTEGERS)}
REALS = {f"r{at}": type for at, type in enumerate(FLOATS)}


def integer(random, depth):
    """No more parentheses than safety needs, so that precedence matters."""
    kind = random.randrange(10) if depth else 0

    def inner():
        return integer(random, depth - 1)

    if kind == 0:
        number = str(random.choice([0, 1, 7, 255, 32768, 2**31 - 1, 2**32 - 1, random.randrange(2**62)]))
        return random.choice([*NAMES, number + random.choice(["", "u", "L", "uL"])])
    if kind == 1:
        return f"{random.choice('-~!+')} {inner()}"
    if kind == 2:
        return f"({random.choice(INTEGERS)}) {inner()}"
    if kind == 3:
        return f"({inner()} ? {inner()} : {inner()})"
    if kind == 4:
        return f"(({inner()}) {random.choice(['<<', '>>'])} (({inner()}) & 31))"
    if kind == 5:
        return f"(({inner()}) {random.choice('/%')} ((({inner()}) & 127) {random.choice(['+ 1', '- 129'])}))"
    if kind == 6:
        return f"(({real(random, depth - 1)}) {random.choice(['<', '>=', '=='])} ({real(random, depth - 1)}))"
    return (
        f"{inner()} {random.choice(['+', '-', '*', '&', '|', '^', '<', '>', '<=', '==', '!=', '&&', '||'])} {inner()}"
    )


def real(random, depth):
    kind = random.randrange(4) if depth else 0
    if kind == 0:
        return random.choice([*REALS, f"{random.uniform(0.1, 9):.7f}" + random.choice(["", "f"])])
    if kind == 1:
        return f"({random.choice(FLOATS)}) (int32_t) ({integer(random, depth - 1)})"
    return f"{real(random, depth - 1)} {random.choice('+-*')} {real(random, depth - 1)}"
