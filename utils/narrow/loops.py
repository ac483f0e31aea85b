"""Random C loops over bytes and words, free of undefined behaviour.

Every expression carries its bounds, so that it can be moved to a wider type before it would
overflow. The compiler is not told the bounds of the parameters.
"""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

# Keep in step with loop_driver.c.
MAX_PARAMETER = 100_000
MAX_LENGTH = 70_000

TYPES = {
    "uint8_t": (0, 255),
    "int8_t": (-128, 127),
    "uint16_t": (0, 65535),
    "int16_t": (-32768, 32767),
    "int32_t": (-(2**31), 2**31 - 1),
}
SIZES = {"uint8_t": 1, "int8_t": 1, "uint16_t": 2, "int16_t": 2, "int32_t": 4}
STRIDES = (1,) * 9 + (2, 2, 3, 4, 4, 8)
CONSTANTS = (1, 2, 3, 5, 7, 9, 10, 16, 33, 77, 100, 127, 128, 150, 255, 256, 298, 409, 1000, 19595)


@dataclass(frozen=True)
class Value:
    text: str
    low: int
    high: int

    def fits(self, bits: int) -> bool:
        return self.low > -(1 << bits - 1) and self.high < 1 << bits - 1


def number(value: int) -> Value:
    return Value(f"({value})", value, value)


def arithmetic(a: Value, operator: str, b: Value) -> Value:
    corners = [
        {"+": x + y, "-": x - y, "*": x * y}[operator]
        for x in (a.low, a.high)
        for y in (b.low, b.high)
    ]
    result = Value(f"({a.text} {operator} {b.text})", min(corners), max(corners))
    if result.fits(32):
        return result
    if result.fits(63):
        return Value(f"((int64_t){a.text} {operator} {b.text})", result.low, result.high)
    return a


def clamp(value: Value, low: Value, high: Value) -> Value:
    text = f"clamp({value.text}, {low.text}, {high.text})"
    if not (value.fits(32) and low.fits(32) and high.fits(32)):
        text = "wide_" + text
    return Value(text, min(low.low, high.low), max(low.high, high.high))


@dataclass
class Array:
    name: str
    type: str
    stride: int
    first: int = 99
    last: int = -1

    def at(self, offset: int) -> str:
        self.first, self.last = min(self.first, offset), max(self.last, offset)
        return f"{self.name}[{self.stride} * (size_t)i + {offset}]"

    def describe(self) -> str:
        return f"{{{SIZES[self.type]}, {self.stride}, {self.first}, {self.last}}}"


class Loop:
    def __init__(self, seed: int) -> None:
        self.random = random = Random(seed)
        data = random.choice(["uint8_t"] * 4 + list(TYPES))
        stride = random.choice(STRIDES)
        self.out, *self.inputs = (
            Array(
                name,
                data if random.random() < 0.7 else random.choice(list(TYPES)),
                stride if random.random() < 0.8 else random.choice(STRIDES),
            )
            for name in ("out", "a", "b")
        )
        self.parameters = [
            f"p[{k}]" if random.random() < 0.15 else f"p{k}" for k in range(random.randint(1, 3))
        ]
        self.locals: list[Value] = []
        self.channel = -1
        self.before: list[str] = []
        self.results: list[str] = []

    def load(self) -> Value:
        array = self.random.choice(self.inputs * 6 + [self.out])
        offset = self.random.randrange(array.stride + self.random.choice([0, 0, 0, 2]))
        offset = offset if self.channel < 0 else self.channel
        return Value(f"(int){array.at(offset)}", *TYPES[array.type])

    def invariant(self) -> Value:
        if self.random.random() < 0.45:
            return Value(self.random.choice(self.parameters), -MAX_PARAMETER, MAX_PARAMETER)
        return number(self.random.choice(CONSTANTS) * self.random.choice([1, 1, 1, -1]))

    def leaf(self) -> Value:
        roll = self.random.random()
        if roll < 0.03:
            return Value("(int)i", 0, MAX_LENGTH)
        return self.random.choice(self.locals) if roll < 0.6 and self.locals else self.load()

    def condition(self, depth: int) -> str:
        left = self.value(depth)
        right = self.invariant() if self.random.random() < 0.7 else self.leaf()
        test = (
            f"({left.text} {self.random.choice(['<', '<=', '>', '>=', '==', '!='])} {right.text})"
        )
        if self.random.random() < 0.2:
            return f"({test} {self.random.choice(['&&', '||', '&'])} {self.condition(0)})"
        return test

    def shift(self, value: Value) -> Value:
        if self.random.random() < 0.2:
            amount = f"({self.random.choice(self.parameters)} & {31 if value.fits(32) else 63})"
            wide = "" if value.fits(32) else "(int64_t)"
            return Value(f"({wide}{value.text} >> {amount})", min(value.low, 0), max(value.high, 0))
        bits = self.random.choice([1, 1, 2, 4, 6, 7, 8, 8, 14, 15, 16, 17])
        if self.random.random() < 0.4:
            value = arithmetic(value, "+", number(1 << bits - 1))
        return Value(f"({value.text} >> {bits})", value.low >> bits, value.high >> bits)

    def divide(self, value: Value) -> Value:
        divisor = self.invariant() if self.random.random() < 0.75 else self.leaf()
        most = max(-value.low, value.high, 0)
        wide = "" if value.fits(32) else "(int64_t)"
        text = f"({wide}{value.text} {self.random.choice('//%')} {divisor.text})"
        return Value(f"({divisor.text} ? {text} : 1)", -most - 1, most + 1)

    def value(self, depth: int) -> Value:
        random = self.random
        if depth == 0:
            return self.leaf()
        a = self.value(depth - 1)
        other = self.invariant() if random.random() < 0.5 else self.value(random.randrange(depth))
        most = max(-a.low, a.high, -other.low, other.high)
        match random.randrange(16):
            case 0 | 1 | 2:
                return arithmetic(a, random.choice("+-"), other)
            case 3 | 4:
                return arithmetic(a, "*", other)
            case 5:
                return self.shift(arithmetic(a, random.choice("+-**"), other))
            case 6:
                for _ in range(random.randint(1, 3)):
                    a = arithmetic(a, "+", arithmetic(self.leaf(), "*", self.invariant()))
                return self.shift(a)
            case 7:
                return self.divide(a)
            case 8:
                d = arithmetic(a, "-", other)
                return Value(
                    f"({d.text} < 0 ? -(int64_t){d.text} : {d.text})", 0, max(-d.low, d.high)
                )
            case 9:
                low, high = map(number, random.choice(list(TYPES.values())[:4]))
                a = arithmetic(a, random.choice("+-"), other)
                a = self.shift(a) if random.random() < 0.4 else a
                if a.fits(32) and random.random() < 0.25:
                    by_sign = f"({a.text} & ~255 ? {random.choice('~-')}{a.text} >> 31 : {a.text})"
                    return Value(f"(int)(uint8_t){by_sign}", 0, 255)
                return clamp(a, low, high)
            case 10:
                return clamp(a, self.invariant(), self.invariant())
            case 11:
                text = f"({self.condition(depth - 1)} ? {a.text} : {other.text})"
                return Value(text, min(a.low, other.low), max(a.high, other.high))
            case 12:
                text = f"({a.text} {random.choice('&|^')} {other.text})"
                return Value(text, -(1 << most.bit_length()), (1 << most.bit_length()) - 1)
            case 13:
                rest = arithmetic(number(random.choice([255, 256])), "-", other)
                mix = arithmetic(arithmetic(a, "*", other), "+", arithmetic(self.leaf(), "*", rest))
                return self.divide(mix) if random.random() < 0.5 else self.shift(mix)
            case 14:
                return Value(self.condition(depth - 1), 0, 1)
            case _:
                name = random.choice(list(TYPES))
                return Value(f"(int)({name}){a.text}", *TYPES[name])

    def variable(self, kind: str, start: str) -> str:
        name = f"r{len(self.results)}"
        self.before.append(f"{kind} {name} = {start};")
        self.results.append(name)
        return name

    def reduction(self) -> str:
        random = self.random
        term = self.value(random.randint(0, 2))
        start = random.choice(["0", "0", "1", "255", "-1", "p0"])
        sum_type = random.choice(["uint64_t", "uint64_t", "uint32_t", "uint16_t"])
        if term.fits(15):
            sum_type = random.choice([sum_type, "int", "int64_t"])
        match random.randrange(12):
            case 0:
                name = self.variable("int" if term.fits(32) else "int64_t", start)
                return f"if ({term.text} {random.choice('<>')} {name}) {name} = {term.text};"
            case 1:
                return f"{self.variable('int64_t', start)} {random.choice('&|^')}= {term.text};"
            case 2:
                return f"if ({self.condition(1)}) {self.variable('int', '0')} = p0;"
            case 3:
                kind = random.choice(["uint64_t", "uint32_t"])
                low, high = self.variable(kind, start), self.variable(kind, "0")
                reduce = random.choice(["", "", "% 255", "% 65521", "& 0xffff"])
                steps = [
                    f"{low} = ({low} + {term.text}) {reduce};",
                    f"{high} = ({high} + {low}) {reduce};",
                ]
                return " ".join(random.sample(steps, 2))
            case 4 | 5:
                return f"if ({self.condition(1)}) {self.variable(sum_type, start)}++;"
            case _:
                return f"{self.variable(sum_type, start)} {random.choice('+++-')}= {term.text};"

    def store_channels(self) -> str:
        """The same expression for each channel, as in a loop over pixels."""
        outer, state, stores = self.locals, self.random.getstate(), []
        for channel in range(self.out.stride):
            self.locals, self.channel = [], channel
            self.random.setstate(state)
            stores.append(f"{self.out.at(self.channel)} = {self.value(2).text};")
        self.locals, self.channel = outer, -1
        return " ".join(stores)

    def store(self) -> str:
        offsets = list(range(self.out.stride))
        if self.random.random() < 0.2:
            offsets = [self.random.randrange(self.out.stride + 2)]
        elif self.out.stride > 1 and self.random.random() < 0.4:
            return self.store_channels()
        deepest = 2 if len(offsets) > 1 else 3
        return " ".join(
            f"{self.out.at(offset)} = {self.value(self.random.randint(1, deepest)).text};"
            for offset in offsets
        )

    def statement(self) -> str:
        make = self.random.choice([self.store, self.reduction])
        roll = self.random.random()
        if roll < 0.15:
            return f"if ({self.condition(1)}) {{ {make()} }}"
        if roll < 0.22:
            return f"if ({self.condition(1)}) {{ {make()} }} else {{ {make()} }}"
        return make()

    def body(self) -> list[str]:
        lines, last = [], []
        for index in range(self.random.randint(1, 3)):
            value = self.load()
            lines.append(f"int v{index} = {value.text};")
            self.locals.append(Value(f"v{index}", value.low, value.high))
        if self.random.random() < 0.1:
            newest = self.locals[-1]
            name = self.variable("int", "7")
            last.append(f"{name} = {newest.text};")
            self.locals.append(Value(name, newest.low, newest.high))
        count = self.random.choice([1, 1, 1, 2, 3])
        return [*lines, *(self.statement() for _ in range(count)), *last]

    def source(self, name: str) -> tuple[str, str]:
        """The function, and its entry in the driver's table."""
        body = self.body()
        counter = self.random.choice(["int", "size_t", "unsigned", "long"])
        # A store of a byte makes the compiler load these again in each iteration.
        reloads = self.random.random() < 0.2
        bound = "p[3]" if reloads else "n"
        header = self.random.choice(
            [f"for ({counter} i = 0; i < {bound}; i++)"] * 4 + ["for (int i = n - 1; i >= 0; i--)"]
        )
        arrays = [self.out, *self.inputs]
        pointers = [f"{array.type} *{array.name} = arrays[{k}];" for k, array in enumerate(arrays)]
        lines = [
            f"static uint64_t {name}(void *const *arrays, int n, const int *p) {{",
            *([] if reloads else pointers),
            "int p0 = p[0], p1 = p[1], p2 = p[2];",
            *self.before,
            f"{header} {{",
            *(pointers if reloads else []),
            *body,
            "}",
            "uint64_t hash = 0;",
            *(f"hash = hash * 0x9E3779B97F4A7C15u + {result};" for result in self.results),
            "return hash;",
            "}",
        ]
        shapes = ", ".join(array.describe() for array in arrays)
        return "\n".join(lines), f'{{"{name}", {name}, {{{shapes}}}}},'


def program(seeds: range) -> str:
    """A translation unit with one loop for each seed, listed in the array that TABLE names."""
    functions, entries = zip(*(Loop(seed).source(f"loop{seed}") for seed in seeds), strict=True)
    table = ["const Loop TABLE[] = {", *entries, "{0}};\n"]
    return "\n".join(['#include "loop_driver.h"', *functions, *table])
