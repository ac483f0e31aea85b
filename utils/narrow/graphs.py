#!/usr/bin/env python3
"""Print random functions of LLVM IR that do wide arithmetic on narrow arguments."""

from __future__ import annotations

import argparse
from random import Random

FLAGS = {
    "add": ("nuw", "nsw"),
    "sub": ("nuw", "nsw"),
    "mul": ("nuw", "nsw"),
    "shl": ("nuw", "nsw"),
    "trunc": ("nuw", "nsw"),
    "lshr": ("exact",),
    "ashr": ("exact",),
    "udiv": ("exact",),
    "sdiv": ("exact",),
    "or": ("disjoint",),
    "zext": ("nneg",),
    "icmp": ("samesign",),
}
DIVISIONS = ("udiv", "sdiv", "urem", "srem")
EXTREMES = ("smin", "smax", "umin", "umax")
SATURATING = ("uadd.sat", "usub.sat", "sadd.sat", "ssub.sat")
PREDICATES = ("eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge")


class Function:
    def __init__(self, seed: int, bits: int, vectors: bool) -> None:
        self.seed, self.bits = seed, bits
        self.random = random = Random(seed)
        self.lanes = random.choice([0, 0, 2]) if vectors else 0
        self.width = random.choice([2 * bits, 2 * bits + 1, 3 * bits, 4 * bits, 4 * bits])
        self.wide = self.type(self.width)
        self.lines: list[str] = []
        self.values: list[str] = []
        self.block = "entry"
        # Half the functions are one shape, straight on the arguments, so that its rule applies.
        self.is_bare = seed % 2 == 0

    def type(self, width: int) -> str:
        return f"<{self.lanes} x i{width}>" if self.lanes else f"i{width}"

    def emit(self, text: str) -> str:
        opcode, rest = text.split(" ", 1)
        flags = [flag for flag in FLAGS.get(opcode, ()) if self.random.random() < 0.15]
        name = f"%v{len(self.lines)}"
        self.lines.append(f"  {name} = {' '.join([opcode, *flags, rest])}")
        return name

    def number(self, value: int) -> str:
        half = 1 << self.width - 1
        value = (value + half) % (2 * half) - half
        return f"splat (i{self.width} {value})" if self.lanes else str(value)

    def constant(self) -> str:
        edge = 1 << self.random.randint(0, min(2 * self.bits, self.width - 1))
        value = self.random.choice([edge, edge - 1, edge + 1, self.random.randint(0, edge)])
        return self.number(value * self.random.choice([1, 1, -1]))

    def value(self) -> str:
        if self.is_bare:
            self.values.reverse()
            return self.values[0]
        return self.random.choice(self.values[-2:] * 2 + self.values)

    def either(self) -> str:
        return self.value() if self.random.random() < 0.55 else self.constant()

    def binary(self, opcode: str, a: str, b: str) -> str:
        if opcode in EXTREMES + SATURATING:
            return self.emit(f"call {self.wide} @llvm.{opcode}({self.wide} {a}, {self.wide} {b})")
        return self.emit(f"{opcode} {self.wide} {a}, {b}")

    def compare(self) -> str:
        predicate = self.random.choice(PREDICATES)
        return self.emit(f"icmp {predicate} {self.wide} {self.value()}, {self.either()}")

    def shift_down(self, value: str, amount: int) -> str:
        if self.random.random() < 0.5:
            value = self.binary("add", value, self.number(1 << amount - 1))
        return self.binary(self.random.choice(["lshr", "ashr"]), value, self.number(amount))

    def clamp_by_sign(self, a: str) -> str:
        """Now and then a constant is off by one, and it is no clamp."""
        random, wide, narrow, bit = self.random, self.wide, self.type(self.bits), self.type(1)
        most = (1 << self.bits) - random.choice([0, 1, 1, 1, 2])
        outside = self.emit(f"icmp ugt {wide} {a}, {self.number(most)}")
        above = self.emit(f"icmp sgt {wide} {a}, {self.number(random.choice([-2, -1, -1, 0]))}")
        if random.random() < 0.5:
            kind, a = narrow, self.emit(f"trunc {wide} {a} to {narrow}")
        else:
            kind = wide
        limit = self.emit(f"sext {bit} {above} to {kind}")
        a = self.emit(f"select {bit} {outside}, {kind} {limit}, {kind} {a}")
        a = self.emit(f"trunc {wide} {a} to {narrow}") if kind == wide else a
        return self.emit(f"zext {narrow} {a} to {wide}")

    def twins(self, a: str) -> str:
        """One operation twice, each time with its own idea of poison."""
        wide, opcode, b = self.wide, self.random.choice(["abs", "add", "sub"]), self.value()
        first, second = (
            self.emit(f"call {wide} @llvm.abs({wide} {a}, i1 {strict})")
            if opcode == "abs"
            else self.binary(opcode, a, b)
            for strict in (1, 0)
        )
        return self.emit(f"select {self.type(1)} {self.compare()}, {wide} {first}, {wide} {second}")

    def vector_operation(self, a: str) -> str:
        wide, element, lane = self.wide, f"i{self.width}", self.random.randrange(2)
        if self.random.random() < 0.3:
            mask = f"<2 x i32> <i32 {self.random.randrange(4)}, i32 {lane}>"
            return self.emit(f"shufflevector {wide} {a}, {wide} {self.value()}, {mask}")
        if self.random.random() < 0.4:
            scalar = self.emit(f"extractelement {wide} {a}, i32 {1 - lane}")
        else:
            kind = self.random.choice(("add", "mul", "and", "or", "xor", *EXTREMES))
            scalar = self.emit(f"call {element} @llvm.vector.reduce.{kind}({wide} {a})")
        return self.emit(f"insertelement {wide} {self.value()}, {element} {scalar}, i32 {lane}")

    def operation(self) -> str:
        """Single operations, and the shapes that the rules look for."""
        random, wide, a = self.random, self.wide, self.value()
        amount = random.randint(1, self.width - 1)
        match random.randrange(21 if self.lanes else 18):
            case 0 | 1 | 2:
                return self.binary(random.choice(["add", "sub", "mul"]), a, self.either())
            case 3:
                return self.binary(random.choice(["and", "or", "xor"]), a, self.either())
            case 4:
                by = random.choice([self.number(amount), self.value()])
                return self.binary(random.choice(["shl", "lshr", "ashr"]), a, by)
            case 5:
                return self.binary(random.choice(DIVISIONS), a, self.either())
            case 6:
                return self.binary(random.choice(EXTREMES * 2 + SATURATING), a, self.either())
            case 7:
                choices = f"{wide} {a}, {wide} {self.either()}"
                return self.emit(f"select {self.type(1)} {self.compare()}, {choices}")
            case 8:
                a = self.binary("sub", a, self.either()) if random.random() < 0.7 else a
                return self.emit(f"call {wide} @llvm.abs({wide} {a}, i1 {random.randrange(2)})")
            case 9:
                return self.emit(
                    random.choice([f"freeze {wide} {a}", f"call {wide} @llvm.ctpop({wide} {a})"])
                )
            case 10:
                narrow = self.type(amount)
                cut = self.emit(f"trunc {wide} {a} to {narrow}")
                return self.emit(f"{random.choice(['zext', 'sext'])} {narrow} {cut} to {wide}")
            case 11:
                return self.shift_down(
                    self.binary(random.choice(["add", "sub"]), a, self.value()), 1
                )
            case 12:
                return self.shift_down(
                    self.binary("mul", a, self.either()), min(amount, self.bits + 2)
                )
            case 13:
                a = self.binary(random.choice(["add", "sub"]), a, self.either())
                low = random.choice([0, 0, 1, -(1 << self.bits - 1)])
                scale = random.choice([0, 0, 1, 2])
                a = self.shift_down(a, scale) if scale else a
                limits = [
                    ("smax", low),
                    (
                        random.choice(["smin", "umin"]),
                        (low + (1 << self.bits) >> scale + bool(scale)) - random.randint(0, 2),
                    ),
                ]
                for opcode, limit in random.sample(limits, random.randint(1, 2)):
                    a = self.binary(opcode, a, self.number(limit))
                return a
            case 14:
                products = [self.binary("mul", x, self.constant()) for x in (a, self.value())]
                return self.shift_down(self.binary("add", *products), amount)
            case 15:
                share = self.value()
                rest = self.binary(
                    random.choice(["sub", "xor"]), self.number((1 << self.bits) - 1), share
                )
                mix = self.binary(
                    "add", self.binary("mul", a, share), self.binary("mul", self.value(), rest)
                )
                return self.binary(random.choice(DIVISIONS), mix, self.constant())
            case 16:
                return self.clamp_by_sign(self.binary("add", a, self.either()))
            case 17:
                return self.twins(self.binary("shl", a, self.number(self.width - self.bits)))
            case _:
                return self.vector_operation(a)

    def operations(self, most: int) -> None:
        for _ in range(self.random.randint(1, most)):
            self.values.append(self.operation())

    def start(self, block: str) -> None:
        self.lines.append(f"{block}:")
        self.block = block

    def branch(self) -> None:
        self.lines.append(f"  br i1 {self.compare()}, label %then, label %join")
        before, skipped, kept = self.block, self.either(), len(self.values)
        self.start("then")
        self.operations(2)
        self.lines.append("  br label %join")
        self.start("join")
        phi = self.emit(f"phi {self.wide} [{skipped}, %{before}], [{self.values[-1]}, %then]")
        self.values[kept:] = [phi]

    def loop(self) -> None:
        before, first = self.block, self.either()
        self.lines.append("  br label %loop")
        self.start("loop")
        self.lines.append(f"  %count = phi i32 [0, %{before}], [%next, %loop]")
        self.lines.append(f"  %carried = phi {self.wide} [{first}, %{before}], [%update, %loop]")
        self.values.append("%carried")
        self.operations(2)
        combine = self.random.choice(("add", "xor", "or", *EXTREMES))
        combined = self.binary(combine, "%carried", self.values[-1])
        self.lines += [
            f"  %update = or {self.wide} {combined}, {self.number(0)}",
            "  %next = add i32 %count, 1",
            f"  %again = icmp ult i32 %next, {self.random.choice([3, 9])}",
            "  br i1 %again, label %loop, label %exit",
        ]
        self.start("exit")
        self.values.append("%update")

    def result(self) -> tuple[str, str]:
        random, wide, last = self.random, self.wide, self.values[-1]
        if random.random() < 0.3:
            last = self.binary("xor", last, self.value())
        match random.randrange(8):
            case 0:
                return self.type(1), self.compare()
            case 1 if not self.lanes:
                return "float", self.emit(
                    f"{random.choice(['sitofp', 'uitofp'])} {wide} {last} to float"
                )
            case 2 | 3:
                return wide, last
        narrow = self.type(random.choice([self.bits, self.bits, random.randint(1, self.width - 1)]))
        return narrow, self.emit(f"trunc {wide} {last} to {narrow}")

    def text(self) -> str:
        random, parameters = self.random, []
        kind = random.choice(["zext", "sext"])
        for name in ("%a", "%b"):
            width = random.choice([self.bits] * 4 + [self.bits // 2, self.bits // 2, self.bits + 1])
            width = self.bits if self.is_bare else width
            low = random.randrange(1 << width)
            high = (low + random.randrange(1, 1 << width)) % (1 << width)
            attribute = f"range(i{width} {low}, {high}) " if random.random() < 0.15 else ""
            parameters.append(f"{self.type(width)} {attribute}{name}")
            kind = kind if self.is_bare else random.choice(["zext", "sext"])
            self.values.append(self.emit(f"{kind} {self.type(width)} {name} to {self.wide}"))
        if not self.lanes and random.random() < 0.15:
            self.lines.append(f"  call void @llvm.assume(i1 {self.compare()})")
        self.operations(1 if self.is_bare else 3)
        if not self.lanes and not self.is_bare and random.random() < 0.5:
            random.choice([self.branch, self.loop])()
        kind, value = (self.wide, self.values[-1]) if self.is_bare else self.result()
        # Strict code divides without floats.
        strict = random.choice(["", "strictfp "])
        header = f"define {kind} @graph{self.seed}({', '.join(parameters)}) {strict}{{"
        return "\n".join([header, "entry:", *self.lines, f"  ret {kind} {value}", "}\n"])


def module(seeds: range, bits: int, vectors: bool) -> str:
    return "\n".join(Function(seed, bits, vectors).text() for seed in seeds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="of the first function")
    parser.add_argument("--bits", type=int, default=4, help="of a typical argument")
    parser.add_argument("--vectors", action="store_true")
    args = parser.parse_args()
    print(module(range(args.seed, args.seed + args.count), args.bits, args.vectors))


if __name__ == "__main__":
    main()
